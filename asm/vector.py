"""The kernels of core/fields/vec_avx2.c, each proved exact for the whole contract of core/fields/vec.h."""

from collections.abc import Callable, Collection
from contextlib import suppress
from fractions import Fraction
from functools import partial

from asm.bounds import BoundError, Range, prove
from asm.emit import function, source_file
from asm.limbs import Field, Limbs
from asm.program import Lanes, Node, Op, Program
from asm.registers import compile_program, constant_pool
from asm.schedule import port_floor
from core.fields.parameters import ParameterSet

# The limits of vec.h.
MAX_MAGNITUDE = 16
MAX_COEFFICIENT = 4
FACTOR_MAGNITUDES = (1, 4), (2, 2), (4, 1)

SLACK = 2**24  # a carried limb exceeds half of its range by no more than this

# Found by timing whole operations: the columns summed side by side, and how far the scheduler looks ahead.
# In a small field the limbs of one factor stay in registers, which leaves room for only one column.
Tuning = tuple[int, int]
ONE_COLUMN: Tuning = 1, 12
THREE_COLUMNS: Tuning = 3, 1
TRANSFORM: Tuning = 1, 32
SMALL_FIELD = 7  # limbs


class Kernels:
    def __init__(self, params: ParameterSet) -> None:
        self.params = params
        self.n = params.limbs
        unit = Fraction(1, 2**params.radix)
        ranges = [2**params.radix] * (self.n - 1) + [params.top_limb]
        self.carried = [(size // 2 + SLACK) * unit for size in ranges]
        self.loose = 2**49 * unit  # sixteen such limbs still add exactly

    def field(self, lanes: int = 1, tuning: Tuning | None = None) -> Field:
        stride, window = tuning or (ONE_COLUMN if self.n <= SMALL_FIELD else THREE_COLUMNS)
        return Field(self.params, Program(lanes, window), stride)

    def magnitudes(self, **of: int) -> Callable[[Node], Range]:
        def inputs(node: Node) -> Range:
            if node.pointer == "c":
                return Range(Fraction(MAX_COEFFICIENT), 0)
            return Range(of[node.pointer] * self.carried[node.index], -self.params.radix)

        return inputs

    def check_carried(self, program: Program, inputs: Callable[[Node], Range]) -> None:
        for index, result in prove(program, inputs).items():
            if result.bound > self.carried[index % self.n] or result.unit < -self.params.radix:
                raise BoundError(f"limb {index} is not carried")

    def finish(self, f: Field, result: Limbs, *magnitudes: tuple[int, int]) -> Program:
        f.carry_and_store([limb] for limb in [result[-1], *result[:-1]])
        for a, b in magnitudes:
            self.check_carried(f.program, self.magnitudes(a=a, b=b))
        return f.program

    def combine(self) -> Program:
        f = self.field()
        p = f.program
        j, k = (p.load("c", 0, (lane,) * 4) for lane in range(2))
        result = [p.fma(b, k, p.apply(Op.MUL, a, j)) for a, b in zip(f.load("a"), f.load("b"), strict=True)]
        return self.finish(f, result, (MAX_MAGNITUDE, MAX_MAGNITUDE))

    def mul(self) -> Program:
        f = self.field()
        return self.finish(
            f, f.sum_of_products((f.factor(f.load("a")), f.factor(f.load("b")))), *FACTOR_MAGNITUDES
        )

    def sqr(self) -> Program:
        f = self.field()
        return self.finish(f, f.square(f.load("a")), (2, 2))

    def pair_mul(self) -> Program:
        """(re, re) b + (-im, im) swap(b), with one reduction."""
        f = self.field(2, THREE_COLUMNS)
        p = f.program
        a, b = f.load("a"), f.load("b")
        real = [p.permute(limb, 0, 0) for limb in a]
        imaginary = [p.apply(Op.MUL, p.permute(limb, 1, 1), p.constant(-1, 1)) for limb in a]
        swapped = [p.permute(limb, 1, 0) for limb in b]
        result = f.sum_of_products((f.factor(real), f.factor(b)), (f.factor(imaginary), f.factor(swapped)))
        return self.finish(f, result, *FACTOR_MAGNITUDES)

    def pair_sqr(self) -> Program:
        """(re + im, 2 re) times (re - im, im)."""
        f = self.field(2)
        p = f.program
        left, right = [], []
        for limb in f.load("a"):
            swapped = p.permute(limb, 1, 0)
            left.append(p.fma(swapped, p.constant(1, 2), p.apply(Op.MUL, limb, p.constant(1, 0))))
            right.append(p.fma(swapped, p.constant(-1, 0), limb))
        return self.finish(f, f.sum_of_products((f.factor(left), f.factor(right))), (2, 2))

    def loosely(self, compute: Callable[[Field], Limbs]) -> Program:
        """Stores a result that only the transform will read, so carries only the limbs too large for that."""
        places: set[int] = set()
        while True:
            f = self.field()
            for i, limb in enumerate(f.carry_some(compute(f), places)):
                f.program.store(i, limb)
            results = prove(f.program, self.magnitudes(a=1, b=1))
            large = {i for i, result in results.items() if result.bound > self.loose}
            if self.n - 1 in large or any(result.unit < -self.params.radix for result in results.values()):
                raise BoundError("the result cannot be made fit for the transform")
            if not large:
                return f.program
            places |= large

    def row_sqr(self) -> Program:
        return self.loosely(lambda f: f.square(f.load("a")))

    def row_mul(self) -> Program:
        return self.loosely(lambda f: f.sum_of_products((f.factor(f.load("a")), f.prepared_factor("b"))))

    def row_sqr_mul(self) -> Program:
        """The low limbs of a square are its largest: carry as few of them as the product needs."""

        def compute(f: Field, places: Collection[int]) -> Limbs:
            square = f.carry_some(f.square(f.load("a")), places)
            for limb in square:
                limb.opaque = True
            return f.sum_of_products((f.factor(square), f.prepared_factor("b")))

        for count in range(self.n - 1):
            with suppress(BoundError):
                return self.loosely(partial(compute, places=range(count)))
        return self.loosely(partial(compute, places=range(self.n - 1)))

    def hadamard(self) -> Program:
        """The transform of a block, and its carries. Loading each half into both does one level's shuffle."""
        f = self.field(4, TRANSFORM)
        p = f.program

        def transform(i: int) -> Limbs:
            x = []
            for row in range(4):
                low, high = (p.load("a", row * self.n + i, (first, first + 1) * 2) for first in (0, 2))
                x.append(p.fma(high, p.constant(1, 1, -1, -1), low))
            x = [p.add(x[0], x[1]), p.sub(x[0], x[1]), p.add(x[2], x[3]), p.sub(x[2], x[3])]
            x = [p.add(x[0], x[2]), p.add(x[1], x[3]), p.sub(x[0], x[2]), p.sub(x[1], x[3])]
            return [p.fma(row, p.constant(1, -1), p.permute(row, 1, 0)) for row in x]

        f.carry_and_store(transform(i) for i in [self.n - 1, *range(self.n - 1)])
        self.check_carried(p, lambda _: Range(self.loose, -self.params.radix))
        return p


def generate(params: ParameterSet) -> str:
    k = Kernels(params)
    labels: dict[Lanes, str] = {}
    parts = []
    for build in (
        k.combine,
        k.mul,
        k.sqr,
        k.pair_mul,
        k.pair_sqr,
        k.row_sqr,
        k.row_mul,
        k.row_sqr_mul,
        k.hadamard,
    ):
        program = build()
        body = compile_program(program, labels)
        parts.append(function(params, f"kernel_{build.__name__}", body, port_floor(program)))
    return source_file("asm/vector.py", [*parts, constant_pool(labels)])
