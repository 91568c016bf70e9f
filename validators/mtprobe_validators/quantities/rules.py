"""The defects that D2 reports."""

from mtprobe_validators.findings import Impact, Rule, Severity


def _rule(
    code: str, severity: Severity, summary: str, source: str, hypothesis: str, impact: Impact = "misleads"
) -> Rule:
    return Rule(
        code,
        "D2",
        severity,
        summary,
        {"source": source, "hypothesis": hypothesis, "target_lang": "de"},
        impact,
    )


NUMBER_CHANGED = _rule(
    "number_changed",
    "error",
    "A number has another value, through its digits or its scale word. A warning where a unit was not read.",
    "The index covers 4.5 billion pages.",
    "Der Index umfasst 4,5 Billionen Seiten.",
)
NUMBER_FORMAT = _rule(
    "number_format",
    "error",
    "A number has the separators of another locale. A warning where only the grouping is unusual.",
    "The parcel weighs 1.250 kg.",
    "Das Paket wiegt 1.250 kg.",
)
NUMBER_MISSING = _rule(
    "number_missing",
    "error",
    "A number, date, time or identifier is gone. A warning for an integer up to 12, which words may carry.",
    "Returns are free within 30 days.",
    "Rücksendungen sind kostenlos.",
)
NUMBER_ADDED = _rule(
    "number_added",
    "warning",
    "Only the translation has this number.",
    "Returns are free.",
    "Rücksendungen sind 30 Tage lang kostenlos.",
)
SIGN_CHANGED = _rule(
    "sign_changed",
    "error",
    "A minus sign was lost or added.",
    "Store the samples at -18 °C.",
    "Lagern Sie die Proben bei 18 °C.",
)
RANGE_REVERSED = _rule(
    "range_reversed",
    "error",
    'The ends of a range, or the two numbers of "2 of 5", changed places.',
    "Delivery takes 3–5 days.",
    "Die Lieferung dauert 5–3 Tage.",
)
CURRENCY_CHANGED = _rule(
    "currency_changed",
    "error",
    "An amount of money is in another currency.",
    "The fee is $350.",
    "Die Gebühr beträgt 350 €.",
)
UNIT_CHANGED = _rule(
    "unit_changed",
    "error",
    "A measure has another unit, and was converted wrongly or not at all.",
    "The station is 12 miles away.",
    "Der Bahnhof ist 12 km entfernt.",
)
UNIT_MISSING = _rule(
    "unit_missing",
    "error",
    "A number lost its currency, percent sign or unit. A warning where the next word may stand for it.",
    "The fee is $350.",
    "Die Gebühr beträgt 350.",
)
DATE_CHANGED = _rule(
    "date_changed",
    "error",
    "A date names another day, as the target locale reads it.",
    "The offer ends on March 4, 2027.",
    "Das Angebot endet am 03.04.2027.",
)
DATE_FORMAT = _rule(
    "date_format",
    "error",
    "A date was left in the order or the words of another locale.",
    "Payment is due on 11/25/2027.",
    "Die Zahlung ist am 11/25/2027 fällig.",
    "cosmetic",
)
TIME_CHANGED = _rule(
    "time_changed",
    "error",
    "A time of day changed, or lost the half of the day that it is in.",
    "The shop closes at 6:30 PM.",
    "Der Laden schließt um 6:30 Uhr.",
)
IDENTIFIER_CHANGED = _rule(
    "identifier_changed",
    "error",
    "A version, port, address, telephone number or identifier was altered or formatted as a number.",
    "Install version 3.11 first.",
    "Installieren Sie zuerst Version 3,11.",
)

RULES: tuple[Rule, ...] = (
    NUMBER_CHANGED,
    NUMBER_FORMAT,
    NUMBER_MISSING,
    NUMBER_ADDED,
    SIGN_CHANGED,
    RANGE_REVERSED,
    CURRENCY_CHANGED,
    UNIT_CHANGED,
    UNIT_MISSING,
    DATE_CHANGED,
    DATE_FORMAT,
    TIME_CHANGED,
    IDENTIFIER_CHANGED,
)
