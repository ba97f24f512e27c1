"""The tables in which a notebook shows results. All that goes into them stays text."""

import html
from collections.abc import Iterable, Sequence

_ROWS_SHOWN = 200

_CHINESE = {
    "step": "步",
    "move": "走法",
    "cost": "代价",
    "state": "状态",
    "h": "h",
    "distance": "实际代价",
    "from": "从",
    "to": "到",
    "h before": "走前的 h",
    "h after": "走后的 h",
    "and {} more": "另有 {} 行",
    "cost {:g}, {} expanded": "代价 {:g}，扩展了 {} 个节点",
    "unreachable, {} expanded": "无解，扩展了 {} 个节点",
    "stopped, {} expanded": "已停止，扩展了 {} 个节点",
    "In {} states, {} is admissible.": "在 {} 个状态中，{} 可采纳。",
    "In {} states, {} is not admissible.": "在 {} 个状态中，{} 不可采纳。",
    "In {} states, {} is consistent.": "在 {} 个状态中，{} 一致。",
    "In {} states, {} is not consistent.": "在 {} 个状态中，{} 不一致。",
}


def say(lang: str, english: str, *values: object) -> str:
    return (_CHINESE[english] if lang == "zh" else english).format(*values)


def _escape(text: object) -> str:
    # A notebook takes what stands between two dollars for a formula, unless an element parts them.
    return html.escape(str(text)).replace("$", "<span>$</span>")


def paragraph(text: str) -> str:
    return f"<p>{_escape(text)}</p>"


def table(
    lang: str, caption: str, headings: Sequence[str], rows: Iterable[Sequence[object]]
) -> str:
    def line(tag: str, cells: Iterable[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{_escape(cell)}</{tag}>' for cell in cells)}</tr>"

    rows = list(rows)
    lines = [line("td", row) for row in rows[:_ROWS_SHOWN]]
    if len(rows) > _ROWS_SHOWN:
        lines.append(line("td", [say(lang, "and {} more", len(rows) - _ROWS_SHOWN)]))
    head = line("th", (say(lang, heading) for heading in headings))
    return paragraph(caption) + (f"<table>{head}{''.join(lines)}</table>" if lines else "")
