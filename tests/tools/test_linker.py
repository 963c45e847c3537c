"""Code that a learner may add does the same on a small board as in its source, or is refused."""

import ast
import json
from textwrap import indent

import pytest

from host_sim.errors import InputError
from tests.support.tiny_firmware import linked, output_of
from tools.building.built_in_names import ATTRIBUTES
from tools.building.compiler import compile_linked, link_firmware
from tools.building.images.out_folder import write_files
from tools.compat.private_names import NameShortener
from tools.compat.stepwise import Linker

# For each: the entry module `a`, then `b` and `c`. Or else the modules by their paths.
PROGRAMS = {
    "a private method that only a subclass calls": [
        """
        class Base:
            def _beep(self): return "beep"
        class Child(Base):
            def go(self): return self._beep()
        print(Child().go())
        """
    ],
    "a mixin": [
        """
        class Scored:
            def begin(self): self._score = 100
            def score(self): return self._score
        class Blinking:
            def blink(self): self._lit = True
        class Both(Scored, Blinking): pass
        both = Both(); both.begin(); both.blink(); print(both.score())
        """
    ],
    "a base class under another name": [
        """
        from firmware.b import Base as Parent
        class Child(Parent):
            def go(self): self._mine = 2; return self.get()
        print(Child().go())
        """,
        "class Base:\n def __init__(self): self._value = 1\n def get(self): return self._value",
    ],
    "a private property": [
        """
        class Lamp:
            @property
            def _level(self): return self._stored
            @_level.setter
            def _level(self, level): self._stored = level
            def go(self): self._level = 3; return self._level
        print(Lamp().go())
        """
    ],
    "a capital name that a function changes": [
        "from firmware.b import harden\nprint(harden())",
        "MODE = 'easy'\ndef harden():\n global MODE\n MODE = 'hard'\n return MODE",
    ],
    "a capital name that is set twice": [
        "from firmware.b import T, U, V\nprint(T, U, V)",
        "T = (1, 2)\nU = list(T)\nT += (3,)\nV = b'A'\nif U:\n V = b'B'",
    ],
    "names that are set together": [
        "from firmware.b import W, H, X, Y\nprint(W, H, X, Y)",
        "W, H = 128, 64\nX = Y = (1, 2)",
    ],
    "a local name that hides a constant": [
        "SIZE = (1, 2)\ndef f():\n SIZE = (3, 4)\n return SIZE\nprint(f(), (lambda SIZE: SIZE)(5))"
    ],
    "a class attribute named like a constant": [
        "TITLE = b'a'\nclass K:\n OLD = TITLE\n TITLE = b'b'\n NEW = TITLE\n"
        " def get(self): return TITLE\nprint(K.OLD, K.TITLE, K.NEW, K().get())"
    ],
    "a keyword named like another module's variable": [
        "from firmware.b import A\nfrom firmware.c import f\nprint(A, f(row=2))",
        "row = 1\nA = [row for row in range(row + 1)]",
        "row = 5\ndef f(row=row): return row",
    ],
    "one private name in two modules": [
        "from firmware.b import g\nfrom firmware.c import h\nprint(g(), h())",
        "if True:\n def _f(): return 1\ndef g(): return _f()",
        "if True:\n def _f(): return 2\ndef h(): return _f()",
    ],
    "a constant and a variable of one name": [
        "from micropython import const\nfrom firmware.b import f\nsize = const(3)\n"
        "WIDE: int = const(size * 2)\nprint(f(), size, WIDE)",
        "def f():\n size = WIDE = 7\n return size + WIDE",
    ],
    "a module that may be missing": [
        "from firmware.b import has_math\nmath = 4\nprint(has_math(), math)",
        "try:\n import math\nexcept ImportError:\n math = None\n"
        "def has_math(): return math.floor(2.5)",
    ],
    "getattr with a name that starts the same": [
        """
        class Lamp:
            def _on_press(self): return "press"
            def handle(self, event):
                return getattr(self, "_on_" + event)(), getattr(self, f"_on_{event}")()
        print(Lamp().handle("press"))
        """
    ],
    "getattr, hasattr and setattr with any name": [
        """
        class Lamp:
            def __init__(self): self._level = 1
            def show(self): return self._level
        name, lamp = "level_"[-1] + "LEVEL".lower(), Lamp()
        setattr(lamp, name, getattr(lamp, name) + 1)
        print(lamp.show(), hasattr(lamp, name))
        """
    ],
    "names from a table and from keywords": [
        """
        FIELDS = ("_first", "second")
        class Pair:
            third = 0
            def __init__(self, **changes):
                for field, number in zip(FIELDS, (1, 2)): setattr(self, field, number)
                for key, number in changes.items(): setattr(self, key, number)
        pair = Pair(third=3)
        print(pair._first, pair.second, pair.third)
        """
    ],
    "__dict__": ["class K:\n def __init__(self): self._size = 1\nprint(K().__dict__)"],
    "dir": ["class K:\n def unused(self): pass\nprint('unu' + 'sed' in dir(K))"],
    "__getattr__": [
        "class K:\n own = 1\n def __getattr__(self, n): return n\nprint(K.own, K().z1)"
    ],
    "a missing attribute that is caught": [
        """
        class Lamp:
            def __init__(self): self.bright = 1
        class Bell:
            def __init__(self): self.loud = 2
        for thing in (Lamp(), Bell()):
            try: print(thing.bright)
            except AttributeError: print(thing.loud)
        """
    ],
    "an attribute that is set from outside": [
        """
        class Lamp:
            def __init__(self): self.bright = 1
        class Bell:
            def __init__(self): self.loud = 2
        lamp = Lamp(); lamp.loud = 3; print(lamp.bright, lamp.loud, Bell().loud)
        """
    ],
    "a method named like one of MicroPython's": [
        """
        import io, time
        class Sink(io.IOBase):
            def write(self, data): kept.append(bytes(data)); return len(data)
            def getvalue(self): return io.StringIO("x").getvalue()
            def ticks_diff(self): return time.ticks_diff(3, 1)
        kept = []; print("hi", file=Sink()); print(kept, Sink().getvalue(), Sink().ticks_diff())
        """
    ],
    "a module that the linker does not know": [
        "import uasyncio\nclass K:\n def is_set(self): pass\nprint(uasyncio.Event.is_set is None)\n"
        "event = uasyncio.Event(); print(event.is_set())"
    ],
    "namedtuple": [
        "from collections import namedtuple\nP = namedtuple('P', 'across down')\n"
        "class K:\n across = 1\nprint(P(2, 3).across, K.across)"
    ],
    "keywords from data": [
        "def f(first, second): return first - second\n"
        "print(f(**{'fir' + 'st': 5, 'sec' + 'ond': 2}))"
    ],
    "the names of modules, classes and functions": [
        "from firmware.b import Lamp, go, where\n"
        "print(__name__, where(), Lamp().__class__.__name__, go.__name__, Lamp.shine.__name__)",
        "class Lamp:\n def shine(self): pass\ndef go(): pass\ndef where(): return __name__",
    ],
    "the name of an exception": [
        "class Full(ValueError): pass\nclass Fuller(Full): pass\n"
        "try: raise Fuller(1)\nexcept Full as error: print(repr(error), type(error).__name__)"
    ],
    "is, on a constant that another unit has too": [
        "from firmware.b import TUNE\ndef f():\n from firmware.c import get\n return get()\n"
        "print(f() is TUNE)",
        "TUNE = b'abc'",
        "from firmware.b import TUNE\ndef get(): return TUNE",
    ],
    "is, on constants in variables": [
        "from firmware.b import TUNE\ndef f(mine):\n from firmware.c import get\n"
        " return get() is mine\nprint(f(TUNE))",
        "TUNE = (1, 2)",
        "from firmware.b import TUNE\ndef get(): return TUNE",
    ],
    "is, on equal constants": [
        "from firmware.b import ON\nfrom firmware.c import OFF\nprint(ON is OFF, ON == OFF)",
        "ON = (0,)",
        "OFF = (0,)",
    ],
    "f-strings": [
        r"""
        from firmware.b import NAME, DATA, WIDE
        class K:
            size = 3
        print(f"{{{NAME}}} {DATA!r} {K.size:03d} {len(DATA)}\n{-WIDE}")
        """,
        "from micropython import const\nNAME = 'it\\'s \"x\"'\nDATA = b'\\x00\\n'\n"
        "WIDE = const(-2)",
    ],
    "assert": ["try:\n assert not __debug__, 'no'\nexcept AssertionError as error:\n print(error)"],
    "decorators, closures and generators": [
        """
        found = []
        def register(function): found.append(function); return function
        @register
        def never_named(a, b=2):
            def inner(c): return a + b + c
            yield from [inner(d) for d in range(2)]
        class K:
            @classmethod
            def make(cls): cls.made = 1; return cls()
            @staticmethod
            def twice(x): return [x for x in (x, x)]
        print(list(found[0](1)), K.make().made, K.twice(4))
        """
    ],
    "a branch that is switched off": [
        """
        from firmware.b import ON
        def f():
            if ON: yield 1
        def g():
            if ON: return 1
        print(list(f()), g(), ON or 5, 1 if not ON else 2)
        """,
        "from micropython import const\nON = const(False)",
    ],
    "every form of import": {
        "a": """
            import firmware.p.one
            import firmware.p.two as second
            from firmware.p import three, SIZE
            from .p.one import NAME as first
            def late():
                from firmware.p import four
                import firmware.p.five
                return four.get(), firmware.p.five.get()
            print(firmware.p.one.NAME, second.get(), three.get(), SIZE, first, late())
            """,
        "p/__init__": "print('p')\nfrom .one import NAME\nSIZE = len(NAME)",
        "p/one": "print('one')\nNAME = 'one'",
        "p/two": "from . import one\ndef get(): return one.NAME + '2'",
        "p/three": "def get(): return 3",
        "p/four": "print('four')\ndef get(): return 4",
        "p/five": "def get(): return 5",
    },
    "code between imports, and in firmware/__init__.py": {
        "__init__": "print('first')",
        "a": "print('a')\nimport firmware.b\nprint('end')",
        "b": "print('b')",
    },
    "one module for two late ones, and a late import of an early one": {
        "a": """
            from firmware.e import early
            def go():
                from firmware.b import one
                from firmware.c import two
                from firmware.e import early as again
                return one(), two(), again is early
            print(go())
            """,
        "b": "from firmware.d import count\ndef one(): return count()",
        "c": "from firmware.d import count\ndef two(): return count()",
        "d": "calls = 0\ndef count():\n global calls\n calls += 1\n return calls",
        "e": "early = []",
    },
    "bodies that are written into their callers": [
        """
        log = []
        def note(x): log.append(x); return x
        class Counter:
            def __init__(self, start=1): self.n = start
            def bump(self): self.n += 1; return self.n
            def swapped(self, a, b): return note(b) - a
            def after_a_change(self, old): self.n += 10; return old
            def late_read(self, old): return self.bump() + old
            def sign(self, x):
                if x < 0: return "minus"
                try:
                    if x == 0: return "zero"
                finally: note("finally")
                x = x * 2
                note(x)
            def first_odd(self, items):
                for item in items:
                    if item % 2: return item
            def twice(self, x):
                y = x + 1
                return y * y
            def thrice(self, x):
                y = x + 2
                z = y + 1
                return x, y, z
            def maybe(self):
                note("maybe")
                return True
            def largest(self, a, b):
                note(a)
                return max(a, b)
            def by_name(self, first, second=7, third=9):
                note(first)
                return first, second, third
        def main(c):
            note(c.swapped(c.bump(), c.bump()))
            kept = c.after_a_change(c.n)
            note((kept, c.late_read(c.n)))
            for x in (-1, 0, 1):
                said = c.sign(x)
                note((said, x))
            odd = c.first_odd((2, 3, 5))
            note((c.twice(odd), c.thrice(kept)))
            if not odd and c.maybe(): note("never")
            note(c.by_name(third=note("3"), first=note("1")))
        def hiding(c, max): return c.largest(max, 4)
        def go():
            main(Counter())
            print(log, hiding(Counter(2), 3))
        go()
        """
    ],
    "a body that is not always reached, or that follows a read": [
        """
        class Box:
            def swell(self):
                self.size += 1
                return self.size
            def empty(self):
                self.size = 0
                return 1
            def halt_if_bare(self):
                if self.size: return
                print("stopped")
        def go(box):
            box.size = 1
            print(box.size + box.swell(), box.size > 5 and box.empty(), box.size)
            box.halt_if_bare()
            print("after")
        go(Box())
        """
    ],
    "methods of one name, overridden, replaced or passed on": [
        """
        class Base:
            def __init__(self, a): self.a = a
            def speak(self): return self._word() + self._end() + self._tail()
            def _tail(self): return "base's"
            def _word(self): return "base"
            def _end(self): return "."
            def hook(self): return "hook"
            def handed(self): return "handed"
        class Child(Base):
            def __init__(self, a, b):
                self.b = b
                super().__init__(a + b)
            def _tail(self): return "child's"
            def _word(self): return "child of " + super()._word()
        class Other:
            def _end(self): return "!"
            def shout(self): return self._end()
        def go():
            child = Child(1, 2)
            child.hook = lambda: "replaced"
            later = child.handed
            print(child.a, child.speak(), child.hook(), later(), child.handed(), Other().shout())
            print(Base(5).speak())
        go()
        """
    ],
    "an object that is made from another's type": [
        """
        class Cell:
            def __init__(self, n): self.n = n
            def next(self): return type(self)(self.n + 1)
        def go(): print(Cell(1).next().n)
        go()
        """
    ],
    "a local that is unset, after another body that had one": [
        """
        def first():
            mine = [1]
            print(mine)
        def second():
            if not print: yours = [2]
            print(yours)
        def go():
            first()
            try: second()
            except NameError: print("unset")
        go()
        """
    ],
    "a wrong keyword": [
        """
        def area(width, depth): return width * depth
        try: area(2, breadth=3)
        except TypeError: print("refused")
        """
    ],
    "a method that only a module loaded half-way calls": {
        "a": """
            class Early:
                def fetch_later(self):
                    found = LATER
                    return found
            def load():
                from firmware.b import use
                return use
            use = load()
            LATER = [1]
            print(use(Early()), LATER)
            """,
        "b": "def use(thing): return thing.fetch_later()",
    },
    "modules that are imported by name": {
        "a": "for name in ('x', 'y'):\n"
        " print(__import__('firmware.s.' + name, None, None, 'GO').GO())",
        "s/x": "from firmware.s.y import GO as other\ndef GO(): return other() + 1",
        "s/y": "def GO(): return 1",
    },
}


@pytest.mark.parametrize("sources", PROGRAMS.values(), ids=PROGRAMS)
def test_joined_code_does_what_its_source_does(micropython, tmp_path, sources):
    write_files(compile_linked(*linked(sources, tmp_path / "source")), tmp_path / "built")
    expected = output_of(micropython, tmp_path / "source")
    assert expected and output_of(micropython, tmp_path / "built") == expected


# The body of `look(n)`. Each sets `x` when n is 1, and reads it without a value when n is 0.
UNSET_READS = {
    "an if": "if n: x = 5\nprint(x)",
    "an else": "if not n: print()\nelse: x = 5\nprint(x)",
    "a for that may not run": "for x in range(n): pass\nprint(x)",
    "a while that may not run": "while n:\n x = 5\n n = 0\nprint(x)",
    "an early break": "while True:\n if not n: break\n x = 5\n break\nprint(x)",
    "a break past an else": "for _ in 'a':\n if not n: break\nelse: x = 5\nprint(x)",
    "a handler": "try: x = 5 // n\nexcept ZeroDivisionError: pass\nprint(x)",
    "a finally": "try: x = 5 // n\nfinally: print(x)",
    "a sum": "if n: x = 5\nx += 1\nprint('added')",
    "a comprehension": "if n: x = [5]\nprint([each for each in x])",
    "an assignment that is cut short": "print(n and (x := 5))\nprint(x)",
}


@pytest.mark.parametrize("body", UNSET_READS.values(), ids=UNSET_READS)
def test_a_local_keeps_no_value_from_the_last_pass_of_a_loop(micropython, tmp_path, body):
    loop = "for n in (1, 0):\n  try: look(n)\n  except NameError: print('unset')"
    source = f"def look(n):\n{indent(body, ' ')}\ndef go():\n {loop}\ngo()"
    write_files(compile_linked(*linked([source], tmp_path / "source")), tmp_path / "built")
    expected = output_of(micropython, tmp_path / "source")
    assert expected.endswith("unset\n") and output_of(micropython, tmp_path / "built") == expected


def test_a_function_whose_locals_are_set_on_every_path_is_still_written_in(tmp_path):
    source = """
        def look(n):
            if n: x = 5
            elif n is None: raise ValueError
            else: x = 6
            try: y = 5 // n
            except ZeroDivisionError as error: y = error
            while True:
                z = input()
                if z: break
            for each in z: print(each, x, y)
            print(z, [letter for letter in z])
        def go(n):
            print(n)
            look(n)
        print(go)
        """
    units = link_firmware(*linked([source], tmp_path)).sources
    assert "".join(units.values()).count("def ") == 1


def test_old_module_names_are_resolved_and_their_table_is_left_out(micropython, tmp_path):
    sources = {
        "__init__": "from firmware.compat.moved import MOVED\nfor _ in MOVED: raise SystemExit(1)",
        "compat/moved": "MOVED = {'firmware.ui.font': 'firmware.gui.font'}",
        "gui/font": "SMALL = [3]",
        "ui/other": "",
        "a": "from firmware.ui.font import SMALL\nfrom firmware.ui import font\n"
        "BOTH = SMALL + font.SMALL",
    }
    main = "from firmware.a import BOTH\nfrom firmware.ui.font import SMALL\nprint(BOTH, SMALL)"
    write_files(compile_linked(*linked(sources, tmp_path / "source", main)), tmp_path / "built")
    assert output_of(micropython, tmp_path / "built", main) == "[3, 3] [3]\n"


def test_what_nothing_reaches_is_dropped_and_the_rest_gets_short_names(tmp_path):
    source = """
        def lonely(): return b"never"
        UNSUNG = b"never" + b"more"
        class Lantern:
            def unheard(self): return b"never"
            def glimmer(self, strength): self.radiance = strength; return b"always"
        print(Lantern().glimmer(1))
        """
    what = linked([source], tmp_path)
    (code,) = compile_linked(*what).values()
    assert b"always" in code
    assert not [w for w in b"never Lantern glimmer strength radiance".split() if w in code]


def test_the_released_linker_makes_units_that_build_on_each_other(micropython, tmp_path):
    sources = {
        "a": "from firmware.b import count\nprint(count())",
        "b": "from micropython import const\nSTEP = const(1)\nseen = []\n"
        "def count(): seen.append(STEP); return sum(seen)",
        "c": "from firmware.b import count as more\nfrom firmware.d import seen\n"
        "TOTAL = more() + seen",
        "d": "seen = 100",
    }
    linker = Linker(linked(sources, tmp_path / "source")[0], {"STEP": 5})
    units = {"firmware/a.py": linker.link("firmware.a").encode()}
    fork = linker.fork()
    units["firmware/c.py"] = fork.link("firmware.c").encode()
    assert linker.holds("firmware.b") and fork.holds("firmware.d")
    assert not linker.holds("firmware.d")
    write_files(units, tmp_path / "built")
    program = "import firmware.a; from firmware.c import TOTAL; print(TOTAL)"
    assert output_of(micropython, tmp_path / "built", program) == "5\n110\n"


def test_the_released_shortener_changes_only_what_the_outside_cannot_see():
    tree = ast.parse(
        "class Lamp:\n def _dim(self, amount): self._level = amount\n"
        " def glow(self, strength): self._dim(strength); return self._level"
    )
    NameShortener([tree]).shorten(tree.body[0])
    names, text = {}, ast.unparse(tree)
    exec(text, names)
    assert names["Lamp"]().glow(3) == 3
    assert not [word for word in ("_dim", "amount", "_level", "strength") if word in text]


def test_a_function_is_written_into_its_caller_and_a_constructor_goes_with_its_maker(tmp_path):
    sources = {
        "a": "class Lamp:\n def __init__(self): self.level = b'made'\n"
        " def glow(self):\n  print(self.level)\n  print(b'shown')\n"
        "def start():\n from firmware.b import make\n make().glow()",
        "b": "from firmware.a import Lamp\ndef make(): return Lamp()",
    }
    what = linked(sources, tmp_path, "from firmware.a import start\nstart()")
    units = link_firmware(*what).sources
    assert units["firmware.a"].count("def ") == 1 and "shown" in units["firmware.a"]
    assert "made" in units["firmware.b"] and "made" not in units["firmware.a"]


def test_a_change_in_the_source_or_a_damaged_cache_gives_a_new_build(tmp_path, monkeypatch):
    monkeypatch.setattr("tools.building.disk_cache.user_cache_path", lambda *_, **__: tmp_path)
    for word in (b"first", b"second", b"second"):
        (code,) = compile_linked(*linked([f"print({word})"], tmp_path / "source")).values()
        assert word in code
        for path in (tmp_path / "builds").iterdir():
            path.write_bytes(path.read_bytes().replace(b"second", b"broken"))


def test_a_computed_name_is_reported_with_its_line(tmp_path):
    what = linked(["class K: pass\n\nprint(getattr(K, input()))"], tmp_path)
    assert link_firmware(*what).reason_for_long_names.startswith("firmware/a.py, line 3: getattr")


def test_the_linker_knows_the_attributes_of_micropythons_own_classes(micropython, tmp_path):
    modules = ["builtins", "array", "collections", "deflate", "framebuf", "hashlib", "io", "os"]
    program = f"""
import json
found = {{}}
for name in {modules}:
    module = __import__(name)
    kinds = [getattr(module, item) for item in dir(module)]
    found[name] = [a for kind in kinds if isinstance(kind, type) for a in dir(kind) if a[0] != "_"]
print(json.dumps(found))
"""
    for module, names in json.loads(output_of(micropython, tmp_path, program)).items():
        assert names and set(names) - ATTRIBUTES[module] - ATTRIBUTES["builtins"] == set()


@pytest.mark.parametrize(
    "lines, advice",
    [
        ("if True:\n from firmware.b import size", "3: import firmware at the top"),
        ("from firmware.b import *", "2: name what you import"),
        ("from firmware.b import nothing", "2: firmware.b has no nothing"),
        ("def f():\n from firmware.nowhere import x", "3: there is no module firmware.nowhere"),
        ("from firmware.b import level", "2: a function changes level"),
        ("from firmware import b\nprint(b.level)", "3: a function changes level"),
        ("from firmware import b\nb.size = 2", "3: change size with a function of firmware.b"),
        ("from firmware import b\nprint(dir(b))", "3: firmware.b is used as a value"),
        ("def round(number): pass", "2: round is built into Python"),
        ("from firmware.b import size\nsize = 3", "3: size is imported"),
        ("class K:\n SIZE = const(3)", r"3: const\(\) belongs at the top"),
        ("print(globals()['x'])", "2: .* globals .* a dict of your own"),
        ("def f(x):\n return eval('x')", "3: .* eval .* call a function"),
        ("exec('x = 1')", "2: .* exec .* import it"),
        ("print(dir())", "2: .* cannot list a module's names"),
        ("print(__file__)", "2: .* __file__"),
        ("def __getattr__(name): pass", "2: .* cannot have __getattr__"),
        ("__import__('firmware.b')", "2: use an import statement"),
        ("import sys\nsys.modules[__name__]", "3: .* another name in sys.modules"),
        ("import sys\n'firmware.b' in sys.modules", "3: .* another name in sys.modules"),
    ],
)
def test_what_would_work_differently_is_refused_with_line_and_remedy(tmp_path, lines, advice):
    other = "size = level = 1\ndef rise():\n global level\n level += 1"
    with pytest.raises(InputError, match=f"firmware/a.py, line {advice}"):
        compile_linked(*linked(["pass\n" + lines, other], tmp_path))
