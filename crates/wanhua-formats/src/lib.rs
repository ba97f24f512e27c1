//! Map and scenario files: bytes in, bytes out.
