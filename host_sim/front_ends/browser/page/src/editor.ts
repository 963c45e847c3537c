// The editor. It is fetched when the lessons are first opened.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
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
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly onEdit: (text: string) => void,
    private readonly onRun: () => void,
  ) {
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Begin anew, with nothing to undo. */
  open(doc: string): void {
    const run = () => {
      this.onRun();
      return true;
    };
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
      EditorView.contentAttributes.of({ "aria-label": "The lesson's program" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && this.onEdit(this.text)),
    ];
    this.view.setState(EditorState.create({ doc, extensions }));
  }

  /** As an edit, so it can be undone. */
  replace(insert: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  showFault(line: number | null): void {
    const { doc } = this.view.state;
    const place = line === null ? null : doc.line(Math.max(Math.min(line, doc.lines), 1)).from;
    const scrolling = place === null ? [] : [EditorView.scrollIntoView(place)];
    this.view.dispatch({ effects: [markFault.of(place), ...scrolling] });
  }
}
