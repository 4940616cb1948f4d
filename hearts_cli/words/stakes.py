"""A settlement in words. Money has no sign of a currency: a stake may be cents or pence."""

from hearts_cli.prose import counted, listed
from hearts_cli.queries.stakes import Settlement


def money(cents: int) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole:,}.{part:02}"


def stake_sentence(settled: Settlement) -> str:
    parts = [f"At {listed(map(money, settled.stakes))} a point"]
    if settled.games > 1 or settled.unstaked:
        parts.append(f"over {counted(settled.games, 'game')}")
    if settled.unstaked:
        parts.append(f"leaving out {settled.unstaked} with no stake")
    if settled.spells:
        parts.append("each hand at its own stake and among those then in the game")
    if settled.unfinished:
        parts.append(f"with {settled.unfinished} not yet over" if settled.games > 1 else "if the game stopped now")
    return f"{', '.join(parts)}:"


def payment_sentences(settled: Settlement) -> list[str]:
    paid = [
        f"{payer} {'pay' if ' & ' in payer else 'pays'} {payee} {money(amount)}."
        for payer, payee, amount in settled.payments
    ]
    return paid or ["Nobody owes anything."]


def settlement_lines(settled: Settlement) -> list[str]:
    return [stake_sentence(settled), *payment_sentences(settled)]
