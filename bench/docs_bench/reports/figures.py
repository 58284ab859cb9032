"""How numbers are written. `~` marks an estimate."""

from docs_bench.storing.totals import Spend

UNKNOWN = "unknown"
NO_RESULT = "no result"


def short(commit: str) -> str:
    return commit[:10]


def percent(share: float | None) -> str:
    """Only all is 100%, and only none is 0%."""
    if share is None:
        return NO_RESULT
    return f"{share:.2%}" if 0 < share < 0.01 or 0.99 < share < 1 else f"{share:.0%}"


def change(share: float) -> str:
    """In hundredths, with enough digits that a bound near zero shows on which side of it it lies."""
    value = 100 * share
    if abs(value) < 1e-9:
        return "0"
    return f"{value:+.0f}" if abs(value) >= 1 else f"{value:+.1g}"


def dollars(amount: float | None, is_estimate: bool = False) -> str:
    if amount is None:
        return UNKNOWN
    return f"{'~' * is_estimate}${amount:,.{4 if 0 < amount < 1 else 2}f}"


def tokens(number: float | None, is_estimate: bool = False) -> str:
    return UNKNOWN if number is None else f"{'~' * is_estimate}{number:,.0f}"


def spent(spend: Spend) -> str:
    amount = dollars(spend.usd, spend.is_estimate)
    return f"at least {amount}" if spend.usd is not None and spend.unpriced_calls else amount
