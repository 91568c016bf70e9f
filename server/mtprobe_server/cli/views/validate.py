"""`mtprobe validate`: the verdict on one translation, and each finding with its repair."""

from rich.console import Console
from rich.text import Text

from mtprobe.integrity.record import RecordResult
from mtprobe_server.cli.text import plain, repair
from mtprobe_validators.findings import Finding, has_errors

_COLOURS = {"error": "red", "warning": "yellow"}


def show(result: RecordResult, console: Console) -> None:
    console.print(_verdict(result))
    for finding in result.findings:
        show_finding(finding, console)
    if result.gates:
        gates = (plain(name, "green" if held else "red strike") for name, held in result.gates.items())
        console.print(Text("  gates: ") + Text(", ").join(gates))
    for note in result.notes or ():
        console.print(plain(note, "yellow"), soft_wrap=True)
    console.print(plain(result.signature, "dim"))


def failed(result: RecordResult) -> bool:
    return not result.passed


def show_finding(finding: Finding, console: Console, indent: str = "  ") -> None:
    place = [finding.key, finding.line and f"line {finding.line}"]
    if finding.span and not finding.line:
        place.append(f"{finding.span.side} {finding.span.start}-{finding.span.end}")
    if finding.confidence is not None:
        place.append(f"confidence {finding.confidence:.2f}")
    console.print(
        Text.assemble(
            indent,
            (finding.severity, _COLOURS[finding.severity]),
            f" {finding.dimension} {finding.code}: ",
            plain(finding.message),
            plain(f" ({', '.join(map(str, filter(None, place)))})" if any(place) else "", "dim"),
        )
    )
    if finding.fix is not None:
        console.print(Text(f"{indent}  fix: ") + repair(finding.fix))


def _verdict(result: RecordResult) -> Text:
    if result.passed:
        return Text.assemble(
            ("PASS", "bold green"), (" (meaning not judged)" if result.unjudged else "", "yellow")
        )
    if result.unjudged and all((result.gates or {}).values()) and not has_errors(result.findings):
        return Text("NOT JUDGED", "bold yellow")
    detail = f" {result.failure_class} ({result.severity})" if result.failure_class else ""
    return Text.assemble(("FAIL", "bold red"), detail)
