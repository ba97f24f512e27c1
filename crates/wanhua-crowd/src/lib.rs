//! Players who are each other's obstacles.
