"""Users' text stays text: nothing in it acts on a terminal or as Markdown."""

import re


def printable(text: str) -> str:
    """Control characters and direction overrides are spelt out. Line breaks stay."""
    return "".join(
        c if c.isprintable() or c == "\n" else " " if c.isspace() else ascii(c)[1:-1] for c in text
    )


def one_line(text: str) -> str:
    return " ".join(printable(text).split())


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def markdown_text(text: str) -> str:
    """Inline Markdown that shows `text` as it is, in a table cell too."""
    escaped = re.sub(r"[\\`*\[\]<>|&#~$]|(?<!\w)_|_(?!\w)|:(?=//)", r"\\\g<0>", one_line(text))
    return re.sub(r"^(\d*)([-+=]|[.)](?= |$))", r"\1\\\2", escaped)


def markdown_code(text: str, *, in_table: bool = False) -> str:
    text = one_line(text).replace("|", r"\|") if in_table else one_line(text)
    ticks = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    pad = " " if len(ticks) > 1 else ""
    return f"{ticks}{pad}{text}{pad}{ticks}"


def markdown_block(text: str, language: str) -> str:
    ticks = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{ticks}{language}\n{printable(text)}\n{ticks}"
