// The editor. It is fetched when the lessons are first opened.

import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const markFault = StateEffect.define<number | null>();
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, change) {
    for (const effect of change.effects) {
      if (effect.is(markFault) && effect.value !== null) {
        return Decoration.set(Decoration.line({ class: "faulty" }).range(effect.value));
      }
    }
    const isOver = change.docChanged || change.effects.some((effect) => effect.is(markFault));
    return isOver ? Decoration.none : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export class Editor {
  onEdit: (text: string) => void = () => {};
  onRun: () => void = () => {};
  private readonly view: EditorView;
  /** Of each file that has been shown, so that it keeps its cursor and its Ctrl-Z. */
  private readonly states = new Map<string, EditorState>();
  private name = "";

  constructor(parent: HTMLElement) {
    this.view = new EditorView({ parent });
  }

  /** If the text is not as it was last shown, that counts as an edit, and can be undone. */
  show(name: string, text: string, isEditable: boolean): void {
    const { view } = this;
    this.states.set(this.name, view.state);
    let state = (isEditable && this.states.get(name)) || this.newState(text, isEditable);
    if (!state.doc.eq(state.toText(text))) {
      state = state.update({
        changes: { from: 0, to: state.doc.length, insert: text },
        annotations: isolateHistory.of("full"),
      }).state;
    }
    if (state !== view.state) view.setState(state);
    if (name !== this.name) {
      const effects = markFault.of(null);
      view.dispatch({ effects });
      view.scrollDOM.scrollTop = view.lineBlockAt(state.selection.main.head).top - 100;
    }
    this.name = name;
  }

  focus(): void {
    this.view.focus();
  }

  showFault(line: number | null): void {
    const { doc } = this.view.state;
    const place = line === null ? null : doc.line(Math.max(Math.min(line, doc.lines), 1)).from;
    const scrolling = place === null ? [] : [EditorView.scrollIntoView(place, { y: "center" })];
    this.view.dispatch({ effects: [markFault.of(place), ...scrolling] });
  }

  private newState(doc: string, isEditable: boolean): EditorState {
    const run = () => {
      this.onRun();
      return true;
    };
    const label = "The program. Control-Enter runs it. Escape and then Tab leaves the editor.";
    const extensions = [
      python(),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      syntaxHighlighting(classHighlighter),
      lineNumbers(),
      history(),
      faultyLine,
      keymap.of([{ key: "Mod-Enter", run }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorState.readOnly.of(!isEditable),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(
        ({ docChanged, state }) => docChanged && this.onEdit(state.doc.toString()),
      ),
    ];
    return EditorState.create({ doc, extensions });
  }
}
