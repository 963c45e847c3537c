"""Merges a class into its only subclass, and makes functions of constructors."""

import ast
from collections import defaultdict
from collections.abc import Callable

from tools.building.linking.folding.survey import Survey, is_literal, is_super
from tools.building.linking.pruning import class_scope_reads, only_defines
from tools.building.linking.symbols import Module, home_of, own_name
from tools.building.scopes import name_of, walk

_MOST_OBJECTS = 2  # places that make one; each takes a few bytes more with a function


def _members(definition: ast.ClassDef) -> dict[str, ast.stmt]:
    return {only_defines(each): each for each in definition.body if type(each) is not ast.Pass}


def _is_plain(definition: ast.ClassDef) -> bool:
    """Whether it has only constants and plain methods, whose `super()` is always for a call."""
    members = [each for each in definition.body if type(each) is not ast.Pass]
    if "" in _members(definition) or len(_members(definition)) < len(members):
        return False
    for member in members:
        nodes = walk([member])
        if any(name_of(node) == "super" for node in nodes):
            inner = [
                n for n in nodes if type(n) in (ast.Lambda, ast.FunctionDef, ast.comprehension)
            ]
            supers = sum(name_of(node) == "super" for node in nodes)
            if inner != [member] or supers != len(_calls_of_super(member)):
                return False
    return not class_scope_reads(definition) and "__new__" not in _members(definition)


def _calls_of_super(member: ast.stmt) -> list[tuple[ast.Call, ast.Attribute]]:
    calls = [(n, n.func) for n in walk([member]) if type(n) is ast.Call]
    return [
        (call, func)
        for call, func in calls
        if type(func) is ast.Attribute and is_super(func.value) and not vars(func.value)["args"]
    ]


def _self_of(method: ast.stmt) -> ast.Name:
    return ast.Name(vars(method)["args"].args[0].arg, ast.Load())


def merge_classes(survey: Survey, together: Callable[[Module, Module], bool]) -> None:
    """Each that is used for nothing but the base of one other, if the two are loaded `together`."""
    for child, module in sorted(survey.classes.values(), key=lambda c: len(survey.ancestors(c[0]))):
        if len(survey.ancestors(child)) > 1:
            base, home = survey.classes[name_of(child.bases[0])]
            is_only_a_base = len(survey.uses[base.name]) == 2 and base.name not in survey.roots
            if is_only_a_base and together(home, module) and _is_plain(base) and _is_plain(child):
                if _merge(base, child):
                    home.body.remove(base)


def _merge(base: ast.ClassDef, child: ast.ClassDef) -> bool:
    inherited, own = _members(base), _members(child)
    calls = [(m, f) for m in own.values() for _, f in _calls_of_super(m) if f.attr in inherited]
    hidden = {func.attr for _, func in calls}
    if not all(name in own and type(inherited[name]) is ast.FunctionDef for name in hidden):
        return False
    prefix = "_" + base.name.replace(".", "_").replace(":", "_") + "_"
    for method, func in calls:
        func.value, func.attr = _self_of(method), prefix + func.attr
    for name in hidden:
        vars(inherited[name])["name"] = prefix + name
    child.body[:0] = [m for name, m in inherited.items() if name in hidden or name not in own]
    child.bases = base.bases
    return True


def makes_objects_by_type(nodes: list[ast.AST]) -> bool:
    """Whether a class or its constructor may be called other than by the class's name."""
    harmless: set[ast.AST] = set()
    for node in nodes:
        if type(node) is ast.Compare or vars(node).get("attr") == "__name__":
            harmless.update(ast.iter_child_nodes(node))
        elif type(node) is ast.FunctionDef and node.name == "__init__":
            harmless.update(func for _, func in _calls_of_super(node))
    return any(
        vars(node).get("attr") in ("__class__", "__init__", "__bases__")
        or (type(node) is ast.Call and name_of(node.func) == "type")
        for node in nodes
        if node not in harmless
    )


def free_constructors(survey: Survey, exported: set[str]) -> None:
    """`Thing(a)` becomes `set_up(Thing(), a)`, which need not stay loaded as the class does."""
    families = defaultdict(list)
    for definition, _ in survey.classes.values():
        families[survey.ancestors(definition)[-1]].append(definition)
    for first, family in families.items():
        bases = {base for each in family for base in each.bases}
        if not first.bases and all(_may_free(survey, c, bases, exported) for c in family):
            _free_family(survey, family)


def _may_free(
    survey: Survey, definition: ast.ClassDef, bases: set[ast.expr], exported: set[str]
) -> bool:
    uses = [u for u in survey.uses[definition.name] if u is not definition and u not in bases]
    if definition.name in exported or len(uses) > _MOST_OBJECTS or not _is_plain(definition):
        return False
    if not all(use in survey.calls and survey.nodes[use] for use in uses):
        return False
    method = _members(definition).get("__init__")
    if not isinstance(method, ast.FunctionDef):
        return method is None
    nodes, arguments = walk(method.body), method.args
    supers = {func.attr for _, func in _calls_of_super(method)}
    has_base = any("__init__" in _members(each) for each in survey.ancestors(definition)[1:])
    stored = {name_of(node) for node in nodes if type(vars(node).get("ctx")) is not ast.Load}
    return (
        supers <= ({"__init__"} if has_base else set())
        and not any(isinstance(node, ast.Return) for node in nodes)
        and bool(arguments.args and not arguments.posonlyargs)
        and arguments.args[0].arg not in stored
        and all(map(is_literal, [*arguments.defaults, *filter(None, arguments.kw_defaults)]))
    )


def _free_family(survey: Survey, family: list[ast.ClassDef]) -> None:
    methods = {each: m for each in family if (m := _members(each).get("__init__"))}
    symbols = {c: f"{home_of(c.name)}:{own_name(c.name)}__init__" for c in methods}

    def redirect(call: ast.Call, classes: list[ast.ClassDef], thing: ast.expr) -> None:
        if found := [symbols[each] for each in classes if each in symbols]:
            call.func, call.args = ast.Name(found[0], ast.Load()), [thing, *call.args]

    for definition in family:
        ancestors = survey.ancestors(definition)
        for use in survey.uses[definition.name]:
            if isinstance(use, ast.Name) and use in survey.calls:
                redirect(survey.calls[use], ancestors, ast.Call(use, [], []))
        if isinstance(method := methods.get(definition), ast.FunctionDef):
            for call, _ in _calls_of_super(method):
                redirect(call, ancestors[1:], _self_of(method))
            method.name = symbols[definition]
            method.body.append(ast.Return(_self_of(method)))
            definition.body[definition.body.index(method)] = ast.Pass()
            survey.classes[definition.name][1].body.insert(0, method)
