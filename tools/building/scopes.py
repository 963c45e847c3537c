"""Tells a module's own names from the local ones that are spelt the same."""

import ast
from collections.abc import Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp


def walk(trees: Iterable[ast.AST]) -> list[ast.AST]:
    """As `ast.walk`, which would take half of the linker's time."""
    nodes = list(trees)
    for node in nodes:
        for value in node.__dict__.values():
            if isinstance(value, ast.AST):
                nodes.append(value)
            elif type(value) is list:
                nodes += [item for item in value if isinstance(item, ast.AST)]
    return nodes


def name_of(node: ast.AST) -> str:
    """The name that this node reads or sets, if there is one."""
    if isinstance(node, ast.Name):
        return node.id
    if isinstance(node, ast.alias):
        return node.asname or node.name.partition(".")[0]
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.ExceptHandler):
        return node.name or ""
    return ""


def is_read(node: ast.AST) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)


def rename(node: ast.AST, name: str) -> None:
    if name != name_of(node):
        field = {ast.Name: "id", ast.alias: "asname"}.get(type(node), "name")
        setattr(node, field, name)


def _parts(node: ast.AST) -> tuple[list[ast.AST], list[ast.AST]]:
    """A node's children: those that run in the scope around it, and those in one of its own."""
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, Comprehension):
        first, *others = node.generators
        results = [child for child in children if isinstance(child, ast.expr)]
        return [first.iter], [first.target, *first.ifs, *others, *results]
    if isinstance(node, Function | ast.ClassDef):
        body: list[ast.AST] = [*node.body] if isinstance(node.body, list) else [node.body]
        return [child for child in children if child not in body], body
    return children, []


def _in_one_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield node
        yield from _in_one_scope(_parts(node)[0])


def _set_by(nodes: Iterable[ast.AST]) -> set[str]:
    return {name_of(node) for node in _in_one_scope(nodes) if not is_read(node)}


def module_level(nodes: Iterable[ast.AST], local: frozenset[str] = frozenset()) -> list[ast.AST]:
    """Each node, at any depth, that reads or sets a name of the module or a built-in one."""
    found: list[ast.AST] = []
    for node in _in_one_scope(nodes):
        if name_of(node) and name_of(node) not in local:
            found.append(node)
        body = _parts(node)[1]
        if isinstance(node, ast.ClassDef):
            found += _in_class(body, local)
        elif body:
            own = _set_by(body)
            if isinstance(node, Function):
                own |= {part.arg for part in _in_one_scope([node.args]) if type(part) is ast.arg}
            declared = {n for s in _in_one_scope(body) if type(s) is ast.Global for n in s.names}
            found += module_level(body, (local | own) - declared)
    return found


def _in_class(body: list[ast.AST], local: frozenset[str]) -> Iterator[ast.AST]:
    """A class's names hide the module's from its later lines, but not from its methods."""
    attributes: set[str] = set()
    for statement in body:
        direct = set(_in_one_scope([statement]))
        for node in module_level([statement], local):
            if node not in direct or (is_read(node) and name_of(node) not in attributes):
                yield node
        attributes |= _set_by([statement])


def defined_names(nodes: Iterable[ast.AST]) -> list[str]:
    """The module's names that these statements set, once for each place that does."""
    return [name_of(node) for node in module_level(nodes) if not is_read(node)]
