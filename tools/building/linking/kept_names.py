"""Finds the names that must stay as they are, because more than plain code refers to them."""

import ast
from collections.abc import Callable, Iterable, Iterator

from tools.building.built_in_names import ATTRIBUTES, CALLED_BY_MICROPYTHON
from tools.building.linking.symbols import Module, home_of, is_ours, is_symbol, own_name
from tools.building.scopes import Function, name_of, walk
from tools.building.sources import is_firmware

_HOOKS = ("__getattr__", "__setattr__", "__delattr__")


def words_of(trees: Iterable[ast.AST]) -> set[str]:
    """Each name by which code that is not linked might reach into code that is."""
    words = set()
    for node in walk(trees):
        match node:
            case ast.Attribute(attr=word) | ast.keyword(arg=word) | ast.Constant(value=word):
                words.add(word)
            case ast.ClassDef():
                words.update(name_of(part) for member in node.body for part in _heads(member))
    return {word for word in words if isinstance(word, str) and word.isidentifier()}


def _heads(member: ast.stmt) -> Iterable[ast.AST]:
    return [member] if isinstance(member, Function) else walk([member])


def _root(node: ast.expr) -> str:
    """The `machine` of `machine.Pin(1).value`."""
    while isinstance(node, ast.Attribute | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return name_of(node)


class KeptNames:
    def __init__(self, modules: list[Module], program: list[Module], tools: set[str]) -> None:
        """The `program` runs beside the linked modules. Our own `tools` use these words."""
        self.outside = tools | words_of(part for module in program for part in module.body)
        self.reason_to_keep_all = ""
        self.may_share = True  # whether the attributes of unrelated classes may get one name
        self.class_names = self.function_names = False
        self._words = words_of(part for module in program for part in module.body)
        self._keywords = set(self._words)  # and the keys that ** may turn into such
        self._given_keywords: set[str] = set()  # the functions, classes and methods
        self._made_with_keywords: set[ast.stmt] = set()  # the members of those classes
        self._strings: set[str] = set()
        self._built_in = tools | ATTRIBUTES["builtins"]
        self._prefixes: tuple[str, ...] = ("__",)
        self._beside = {module.name.partition(".")[0] for module in program}
        for module in (*modules, *program):
            self._path, self._is_linked = module.path, is_firmware(module.name)
            nodes = walk(module.body)
            self._foreign = set(self._note_imports(nodes))
            for statement in module.body:
                self._scan(statement, statement)
        for node in (statement for module in modules for statement in module.body):
            if isinstance(node, ast.ClassDef) and own_name(node.name) in self._given_keywords:
                self._made_with_keywords.update(node.body)

    @property
    def classes_show_names(self) -> bool:
        shown = not self._strings.isdisjoint(("__module__", "__qualname__"))
        return shown or bool(self.reason_to_keep_all)

    def keeps_attribute(self, name: str) -> bool:
        is_constant = name.isupper()  # as in Pin.OUT
        return bool(self.reason_to_keep_all) or is_constant or self.is_spelt(name)

    def may_be_used_unseen(self, name: str) -> bool:
        """Whether a member of this name is needed, even if the linked code never reads it."""
        is_asked_for = name in self._words or name in self.outside or name in CALLED_BY_MICROPYTHON
        return is_asked_for or name.startswith(self._prefixes) or bool(self.reason_to_keep_all)

    def is_spelt(self, name: str) -> bool:
        """Whether the program, or MicroPython, may look for an attribute of this name."""
        return name in self._words or name in self._built_in or name.startswith(self._prefixes)

    def keeps_argument(self, name: str) -> bool:
        return bool(self.reason_to_keep_all) or name in self._keywords

    def gets_keywords(self, function: ast.FunctionDef | ast.AsyncFunctionDef) -> bool:
        """Even wrong ones, which have to end in a TypeError."""
        name = own_name(function.name)
        is_made_so = name == "__init__" and function in self._made_with_keywords
        return is_made_so or name in self._given_keywords or name in self.outside

    def _keep_all(self, node: ast.AST, what: str) -> None:
        where = f"{self._path}, line {getattr(node, 'lineno', 1)}"
        self.reason_to_keep_all = self.reason_to_keep_all or f"{where}: {what}"

    def _note_imports(self, nodes: list[ast.AST]) -> Iterator[str]:
        """Yield the names that stand for something of MicroPython's."""
        for node in nodes:
            found = []
            if isinstance(node, ast.Import):
                found = [(alias.name, name_of(alias)) for alias in node.names]
            elif isinstance(node, ast.ImportFrom) and not node.level:
                found = [(node.module or "", name_of(alias)) for alias in node.names]
            elif is_symbol(name_of(node)):
                found = [(home_of(name_of(node)), name_of(node))]
            for module, name in found:
                package = module.partition(".")[0]
                if package != "firmware" and package not in self._beside:
                    known = ATTRIBUTES.get(package, ATTRIBUTES.get(package.removeprefix("u")))
                    if known is None:
                        self._keep_all(node, f"the linker does not know the names in {package}")
                    self._built_in |= known or set()
                    yield name

    def _scan(self, node: ast.AST, function: ast.AST) -> None:
        match node:
            case ast.Constant(value=str(word)):
                self._strings.add(word)
            case ast.Dict(keys=keys):
                self._keywords |= words_of(filter(None, keys))
            case ast.Subscript(slice=ast.Constant(value=str(word)), ctx=ast.Store()):
                self._keywords.add(word)
            case ast.Attribute(attr="__module__" | "__qualname__"):
                self._strings.add(node.attr)
            case ast.Name(id="AttributeError"):
                self.may_share = False
            case ast.ClassDef(bases=[_, _, *_]) if not self._is_linked:
                self.may_share = False
            case ast.FunctionDef(name=name) if name in _HOOKS:
                self._keep_all(node, f"{name} is given names")
            case ast.Attribute(attr="__dict__"):
                self._keep_all(node, "__dict__ shows names")
            case ast.Attribute(attr="__name__"):
                self._scan_name_of(node.value, function)
            case ast.Attribute() if _root(node) in self._foreign:
                self._built_in.add(node.attr)
            case ast.Call():
                self._scan_call(node, function)
        for child in ast.iter_child_nodes(node):
            self._scan(child, node if isinstance(node, ast.FunctionDef) else function)

    def _scan_name_of(self, thing: ast.expr, function: ast.AST) -> None:
        match thing:
            case (
                ast.Call(func=ast.Name(id="type"), args=[instance])
                | ast.Attribute(attr="__class__", value=instance)
            ):
                errors = {n.arg for n in walk([function]) if type(n) is ast.arg and _is_error(n)}
                errors |= {n.name or "" for n in walk([function]) if type(n) is ast.ExceptHandler}
                self.class_names |= name_of(instance) not in errors - {""}  # theirs always stay
            case _:
                self.class_names = self.function_names = True
                self._keep_all(thing, "__name__ may be that of any method")

    def _scan_call(self, call: ast.Call, function: ast.AST) -> None:
        called = name_of(call.func)
        if call.keywords and _root(call) not in self._foreign:
            self._given_keywords.add(own_name(vars(call.func).get("attr", called)))
            self._keywords.update(keyword.arg for keyword in call.keywords if keyword.arg)
        self._words.update(keyword.arg for keyword in call.keywords if keyword.arg)
        if called in ("getattr", "setattr", "hasattr", "delattr") and len(call.args) > 1:
            owner, name = call.args[:2]
            is_module = ".modules[" in ast.unparse(owner) or name_of(owner) in self._foreign
            if prefix := _prefix(name):
                self._prefixes += (prefix,)
            elif not is_module and not _is_spelt_out(name, function):
                self._keep_all(call, f"{called} is given a computed name")
            self._words |= _strings_in(function if isinstance(name, ast.Name) else name)
        elif called == "__import__":
            self._words |= _strings_in(call)
        elif called in ("dir", "vars", "eval", "exec") or (called, len(call.args)) == ("type", 3):
            self._keep_all(call, f"{called}() deals in names")
        elif "namedtuple" in (own_name(called), vars(call.func).get("attr")):
            fields = call.args[-1]
            if isinstance(fields, ast.Constant):
                self._words.update(str(fields.value).replace(",", " ").split())
            elif _is_literal(fields):
                self._words |= _strings_in(fields)
            else:
                self._keep_all(call, "namedtuple is given computed names")
        may_be_ours = is_ours(called) or not self._is_linked or type(call.func) is ast.Attribute
        for keyword in call.keywords if may_be_ours and _root(call) not in self._foreign else ():
            if keyword.arg is None and not _is_keywords(keyword.value, function):
                self._keep_all(call, "** passes computed names")


def _strings_in(tree: ast.AST) -> set[str]:
    return words_of(node for node in walk([tree]) if isinstance(node, ast.Constant))


def _is_error(argument: ast.arg) -> bool:
    return bool(vars(argument).get("is_error"))


def _prefix(name: ast.expr) -> str:
    """The `_on_` of `"_on_" + event`."""
    match name:
        case ast.BinOp(op=ast.Add(), left=ast.Constant(value=str(text))):
            return text
        case ast.BinOp(op=ast.Add(), left=left):
            return _prefix(left)
        case ast.BinOp(op=ast.Mod(), left=ast.Constant(value=str(text))):
            return text.partition("%")[0]
        case ast.Call(func=ast.Attribute(attr="format", value=ast.Constant(value=str(text)))):
            return text.partition("{")[0]
    return ""


def _is_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.Tuple | ast.List):
        return all(map(_is_literal, node.elts))
    if isinstance(node, ast.Subscript | ast.UnaryOp):
        return _is_literal(node.value if isinstance(node, ast.Subscript) else node.operand)
    return isinstance(node, ast.Constant)


def _is_keywords(node: ast.expr, function: ast.AST) -> bool:
    """Whether it is the function's own `**keywords`."""
    keywords = function.args.kwarg if isinstance(function, ast.FunctionDef) else None
    return keywords is not None and name_of(node) == keywords.arg


def _is_spelt_out(name: ast.expr, function: ast.AST) -> bool:
    """Whether all that it may be stands in the program, as a string or as a keyword."""
    if not isinstance(name, ast.Name):
        return _is_literal(name)

    def sets(node: ast.AST) -> list[ast.AST]:
        stores = (n for n in walk([node]) if type(vars(n).get("ctx")) is ast.Store)
        arguments = (n for n in walk([node]) if type(n) is ast.arg and n.arg == name.id)
        return [*arguments, *(n for n in stores if name_of(n) == name.id)]

    loops = [node for node in walk([function]) if isinstance(node, ast.For | ast.comprehension)]
    loops = [loop for loop in loops if sets(loop.target)]
    return 0 < len(loops) == len(sets(function)) and all(
        _yields_names(loop.iter, loop.target, sets, function) for loop in loops
    )


def _yields_names(
    items: ast.expr, target: ast.expr, sets: Callable[[ast.AST], object], function: ast.AST
) -> bool:
    match items, target:
        case ast.Call(func=ast.Attribute(attr="items", value=table)), ast.Tuple(elts=[key, _]):
            return bool(sets(key)) and _is_keywords(table, function)
        case ast.Call(func=ast.Name(id="zip"), args=columns), ast.Tuple(elts=targets):
            pairs = zip(columns, targets, strict=False)
            return all(_is_literal(column) for column, each in pairs if sets(each))
        case ast.Call(func=ast.Name(id="enumerate"), args=[inner, *_]), _:
            return _is_literal(inner)
    return _is_literal(items) or _is_keywords(items, function)
