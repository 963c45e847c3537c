"""docs/api.md, held against the code: each name, its arguments and its example."""

import inspect
import re
import shutil
from contextlib import chdir
from types import SimpleNamespace

from tests.conftest import ROOT

METEORS = ROOT / "examples" / "lesson_5_meteors"
FOR_PROGRAMS, FOR_TESTS = (ROOT / "docs" / "api.md").read_text("utf-8").split("## Testing")


def rows_of(text):
    rows = re.findall(r"^\| (`.*`) \| .* \| `(.*)` \|$", text, re.MULTILINE)
    assert len(rows) == text.count("\n| `")
    return [(re.findall(r"`(.*?)`", names), example) for names, example in rows]


def arguments_of(function):
    parameters = inspect.signature(function).parameters.values()
    return ", ".join(str(each.replace(annotation=each.empty)) for each in parameters)


def check(rows, scope):
    for names, example in rows:
        exec(example, scope)
        for name in names:
            path, bracket, arguments = name.removesuffix(")").partition("(")
            thing = eval(path, scope)
            if bracket:
                assert re.fullmatch(
                    re.escape(arguments).replace(r"\.\.\.", ".*"), arguments_of(thing)
                )
        if example.startswith("def "):
            method, owner = example[4:].partition("(")[0], scope[names[0].partition(".")[0]]
            assert arguments_of(scope[method]) == arguments_of(getattr(owner, method))


def test_what_a_program_may_use(simulate, tmp_path):
    shutil.copy(METEORS / "ship.png", tmp_path)
    imports = "".join(re.findall(r"```python\n(.*?)```", FOR_PROGRAMS, re.DOTALL))
    (tmp_path / "main.py").write_text(
        f"{imports}PICTURE = 'ship.png'\nrun_program(lambda it: globals().update(kit=it))"
    )
    scope = vars(simulate(tmp_path / "main.py").module())
    scope.update(TASK_BALL=1, BOUNCE=100, game=SimpleNamespace(handle=lambda signal, value: None))
    exec("painter, TitleScreen, PlayScreen = kit.painter, Dialog, Dialog", scope)
    starting, others = FOR_PROGRAMS.split("## Tasks and timers")
    check(rows_of(starting), scope)
    scope["self"] = scope["gui"].make_screen("title", 0)
    check(rows_of(others.partition("## Which files")[0]), scope)


def test_what_a_test_may_use(simulate, tmp_path):
    shutil.copytree(METEORS, tmp_path, dirs_exist_ok=True)
    with chdir(tmp_path):
        check(rows_of(FOR_TESTS), {"simulate": simulate})
