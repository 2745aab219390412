"""Proves that a program never rounds by accident, for all inputs within given bounds.

Each value is a polynomial in unknowns that range over [-1, 1]: one for each input, and one for each
deliberate rounding. So cancellation is exact, and the sum of the coefficients' sizes bounds the value. Each
value is also a multiple of a known power of two, its unit. It fits a double if its bound is at most 2^53
units, and it is never subnormal if the unit is not.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import count

from asm.program import Node, Op, Program

SCALE = 256  # coefficients are integers, times 2^-SCALE
MANTISSA = 53

Polynomial = dict[tuple[int, ...], int]  # from monomials, as sorted unknowns, to coefficients


class BoundError(Exception):
    pass


@dataclass(frozen=True)
class Range:
    """The multiples of 2^unit up to `bound` in size."""

    bound: Fraction
    unit: int


@dataclass(frozen=True)
class Value:
    terms: Polynomial
    unit: int

    @property
    def size(self) -> int:
        return sum(abs(coefficient) for coefficient in self.terms.values())

    @property
    def range(self) -> Range:
        return Range(Fraction(self.size, 1 << SCALE), self.unit)

    def plus(self, other: "Value", sign: int = 1) -> "Value":
        terms = dict(self.terms)
        for monomial, coefficient in other.terms.items():
            terms[monomial] = terms.get(monomial, 0) + sign * coefficient
            if not terms[monomial]:
                del terms[monomial]
        return Value(terms, min(self.unit, other.unit))

    def times(self, other: "Value") -> "Value":
        terms: Polynomial = {}
        for left, a in self.terms.items():
            for right, b in other.terms.items():
                monomial = tuple(sorted(left + right))
                terms[monomial] = terms.get(monomial, 0) + scaled(Fraction(a * b, 1 << (2 * SCALE)))
        return Value(terms, self.unit + other.unit)


def scaled(number: Fraction) -> int:
    quotient, remainder = divmod(number.numerator << SCALE, number.denominator)
    if remainder:
        raise ValueError("SCALE is too small")
    return quotient


def constant(number: float) -> Value:
    coefficient = scaled(Fraction(number))
    if not coefficient:
        return Value({}, SCALE)
    return Value({(): coefficient}, (coefficient & -coefficient).bit_length() - 1 - SCALE)


class Proof:
    def __init__(self, inputs: Callable[[Node], Range]) -> None:
        self.inputs = inputs
        self.unknowns = count()
        self.loaded: dict[tuple[str, int, int], Value] = {}
        self.values: dict[Node, list[Value]] = {}

    def unknown(self, within: Range) -> Value:
        return Value({(next(self.unknowns),): scaled(within.bound)}, within.unit)

    def rounded(self, value: Value, unit: int) -> Value:
        error = self.unknown(Range(Fraction(2) ** (unit - 1), unit))
        return Value(value.plus(error).terms, unit)

    def split(self, exact: Value) -> Value:
        """The place at which a sum rounds is known only if the bias keeps it between two powers of two."""
        bias = abs(exact.terms.get((), 0))
        exponent = bias.bit_length()
        if not (1 << exponent) <= 2 * (2 * bias - exact.size) or exact.size >= 1 << exponent:
            raise BoundError("a sum outgrows its bias")
        return self.rounded(exact, exponent - SCALE - MANTISSA)

    def evaluate(self, node: Node, lane: int) -> Value:
        if node.op is Op.CONSTANT:
            return constant(node.constant[lane])
        if node.op is Op.LOAD:
            if node.equals:
                return self.values[node.equals][lane]
            place = node.pointer, node.index, node.lanes[lane]
            return self.loaded.setdefault(place, self.unknown(self.inputs(node)))
        a, *rest = (self.values[arg][node.lanes[lane]] for arg in node.args)
        match node.op:
            case Op.ADD | Op.SUB:
                return a.plus(rest[0], 1 if node.op is Op.ADD else -1)
            case Op.MUL:
                return a.times(rest[0])
            case Op.FMA:
                return a.times(rest[0]).plus(rest[1])
            case Op.SPLIT:
                return self.split(a.times(rest[0]).plus(rest[1]))
            case Op.ROUND:
                return self.rounded(a, 0)
        return a

    def check(self, node: Node, lane: int) -> Value:
        value = self.evaluate(node, lane)
        if value.unit < -SCALE:  # far above the subnormal numbers
            raise BoundError(f"{node.op.name} may be too small")
        if value.size > 1 << (SCALE + MANTISSA + value.unit):
            raise BoundError(f"{node.op.name} may not be exact")
        return value


def prove(program: Program, inputs: Callable[[Node], Range]) -> dict[int, Range]:
    """Returns the range of each vector that is stored, or raises BoundError."""
    proof = Proof(inputs)
    stored = {}
    for node in program.nodes:
        values = proof.values[node] = [proof.check(node, lane) for lane in range(program.lanes)]
        if node.op is Op.STORE:
            stored[node.index] = Range(max(v.range.bound for v in values), min(v.unit for v in values))
    return stored
