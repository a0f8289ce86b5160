"""Each use of Numba's internals has its effect, so that a Numba that changes one fails here."""

import re
from types import SimpleNamespace
from typing import TypedDict

import numba
import numpy as np
import pytest

from asking import ROOT
from tenagain.dice import numba_internals
from tenagain.dice.rule import add_to, clear, has_any, rare_rule, restore, rule
from tenagain.engine.records import dtype_of


class Pair(TypedDict):
    one: int
    other: int


@rare_rule
def seldom_reached(number):
    if number > 9:
        raise OverflowError("too large")
    return number * number


@rule
def always_reached(number):
    return seldom_reached(number) if number else 7


@rule
def shared(number):
    return number + 1


@rule
def needing_it_not(number):
    shared_too = number - number
    return shared(number) if shared_too else 0


@rule
def needing_it(number):
    return shared(number)


@rule
def seldom_on(pair):
    return pair["other"] // pair["one"] if pair["one"] else 0


def compiled(function):
    numba_internals.register_rules()
    return numba.njit(function)


def test_no_other_module_reaches_into_numba():
    private = re.compile(r"numba\.(core|extending|np|cpython)|llvmlite|kernel\._")
    users = [
        file.name for file in (ROOT / "analysis").rglob("*.py") if private.search(file.read_text("utf-8"))
    ]
    assert sorted(users) == ["machine_code.py", "numba_internals.py"]  # the first uses only llvmlite


def test_the_cache_goes_through_our_file_and_a_compile_is_announced():
    calls = []
    file = SimpleNamespace(load=lambda key: calls.append("load"), save=lambda key, data: calls.append("save"))
    kernel = numba.njit(lambda number: number + 1, cache=True)
    numba_internals.keep_in(kernel, lambda folder: file)
    numba_internals.before_compiling(kernel, lambda: calls.append("compile"))
    assert (kernel(1), kernel(2), calls) == (2, 3, ["load", "compile", "save"])


def test_a_renamed_attribute_is_an_error():
    kernel = numba.njit(lambda number: number + 1, cache=True)
    del kernel._cache._cache_file
    with pytest.raises(RuntimeError, match=r"This Numba has no .*_cache_file"):
        numba_internals.keep_in(kernel, lambda folder: None)


def test_rules_are_inlined_unless_rare_and_may_raise():
    def calling(number):
        return always_reached(number)

    kernel = compiled(calling)
    assert (kernel(0), kernel(3)) == (7, 9)
    with pytest.raises(OverflowError, match="too large"):
        kernel(10)
    calls = re.findall(r"call [^@\n]*@\S*(seldom|always)_reached", kernel.inspect_llvm(kernel.signatures[0]))
    assert set(calls) == {"seldom"}
    assert re.search(r"define internal [^@\n]*@\S*seldom_reached", kernel.inspect_llvm(kernel.signatures[0]))


def test_a_rule_is_linked_though_its_first_caller_drops_it():
    kernel = compiled(lambda number: needing_it_not(number) + needing_it(number))
    kernel.compile((numba.int64,))
    assert not re.search(r"declare [^@\n]*@\S*shared", kernel.inspect_llvm(kernel.signatures[0]))
    assert kernel(4) == 5


def test_the_words_for_records_do_what_they_do_in_a_trace():
    def shuffle(pairs):
        restore(pairs[1], pairs[0])
        add_to(pairs[1], pairs[2])
        clear(pairs[2])
        return has_any(pairs[0]), has_any(pairs[2])

    rows = [(0, 2), (30, 40), (500, 600), (7, 8)]
    packed, plain = np.array(rows, dtype_of(Pair)), [Pair(one=one, other=other) for one, other in rows]
    assert compiled(shuffle)(packed) == shuffle(plain) == (True, False)
    assert packed.tolist() == [tuple(pair.values()) for pair in plain] == [(0, 2), (500, 602), (0, 0), (7, 8)]


def test_a_flag_is_taken_to_be_off():
    kernel = compiled(lambda pairs: seldom_on(pairs[0]))
    assert kernel(np.array([(3, 12)], dtype_of(Pair))) == 4
    code = kernel.inspect_llvm(kernel.signatures[0])
    assert re.search(r'"branch_weights", i32 (1, i32 20|20, i32 1)}', code)
