// The open project: its files, the one being edited, and saving as the user types.

import { Annotation, type EditorState, Transaction } from "@codemirror/state";
import { EditorView, type ViewUpdate } from "@codemirror/view";
import { batch, signal } from "@preact/signals";
import { wholePage } from "../editor/setup.js";
import type { Project } from "../engine/engine.js";
import { messageOf, type Session, type Setup } from "../workbench/session.js";
import type { Contents, SourceFile } from "./project.js";
import { setup } from "./settings.js";
import * as storage from "./storage.js";

const fromAnotherTab = Annotation.define<true>();

export class Desk {
  readonly name = signal("");
  readonly paths = signal<string[]>([]);
  readonly path = signal("");
  /** A sample or a shared link has none until it is edited. Then it becomes a new project, and replaces nothing. */
  readonly id = signal<string | undefined>();
  /** Something that the user should know, such as a file that was left out. */
  readonly message = signal<string | undefined>();

  #project: Project;
  #files = new Map<string, SourceFile>();
  /** The history and cursor of each file that has been shown. */
  #states = new Map<string, EditorState>();

  constructor(readonly session: Session) {
    this.#project = session.shared.engine.project();
    storage.onNews((news) => {
      if (news.id === this.id.value) this.#hear(news);
    });
    setup.subscribe(() => {
      if (this.#files.size > 0) session.reconfigure(this.#source());
    });
  }

  open({ name, files, path, cursor }: Contents, id?: string): void {
    this.#project.close();
    this.#project = this.session.shared.engine.project();
    this.#files = new Map();
    this.#states = new Map();
    batch(() => {
      this.name.value = name;
      this.id.value = id;
      this.message.value = undefined;
      this.#put(files);
      this.#show(path, cursor);
    });
  }

  contents(): Contents {
    const cursor = this.session.view.state.selection.main.head;
    return { name: this.name.value, files: [...this.#files.values()], path: this.path.value, cursor };
  }

  show(path: string): void {
    this.#states.set(this.path.value, this.session.view.state);
    this.#show(path, 0);
  }

  addFile(file: SourceFile): void {
    this.#put([file]);
    this.show(file.path);
    this.save([file]);
  }

  /** A project keeps at least one file. */
  removeFile(path: string): void {
    this.#drop(path);
    if (this.id.value) this.#report(storage.removeFile(this.id.value, path));
    this.save([]);
  }

  renameFile(from: string, to: string): void {
    const file = this.#files.get(from);
    if (!file || from === to) return;
    this.addFile({ ...file, path: to });
    this.removeFile(from);
  }

  /** Writes `changed`, or everything if the project is new. */
  save(changed: SourceFile[]): void {
    const { files, ...place } = this.contents();
    const isNew = !this.id.value;
    // `randomUUID` is missing on a plain-HTTP network.
    const id = (this.id.value ??= crypto.getRandomValues(new Uint32Array(2)).join("-"));
    this.#report(storage.save({ ...place, id, edited: Date.now() }, isNew ? files : changed));
  }

  #show(wanted: string, cursor: number): void {
    const file = this.#files.get(wanted) ?? this.#files.values().next().value;
    if (!file) return;
    this.path.value = file.path;
    const saving = EditorView.updateListener.of((update) => {
      if (update.docChanged) this.#edited(update);
    });
    const known = this.#states.get(file.path);
    this.session.show(known ?? this.session.createState(file.text, cursor, this.#source(), [wholePage, saving]));
    if (known) this.session.reconfigure(this.#source());
  }

  #source(): Setup {
    return { project: this.#project, path: this.path.peek(), ...setup.peek() };
  }

  #edited({ state, transactions }: ViewUpdate): void {
    if (transactions.every((transaction) => transaction.annotation(fromAnotherTab))) return;
    const path = this.path.value;
    const file = { ...this.#files.get(path), path, text: state.doc.toString(), original: undefined };
    this.#files.set(path, file);
    this.save([file]);
  }

  #put(files: SourceFile[]): void {
    for (const file of files) {
      this.#files.set(file.path, file);
      this.#states.delete(file.path);
      this.#project.setFile(file.path, file.text);
    }
    this.paths.value = [...this.#files.keys()];
  }

  #drop(path: string): void {
    this.#files.delete(path);
    this.#states.delete(path);
    this.#project.removeFile(path);
    this.paths.value = [...this.#files.keys()];
    if (path === this.path.value) this.#show(path, 0);
  }

  #hear(news: storage.News): void {
    if ("deleted" in news) {
      this.id.value = undefined;
    } else if ("removed" in news) {
      this.#drop(news.removed);
    } else {
      this.#put(news.files);
      const text = news.files.find(({ path }) => path === this.path.value)?.text;
      if (text === undefined) return;
      const { view } = this.session;
      view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        selection: { anchor: Math.min(view.state.selection.main.head, text.length) },
        annotations: [fromAnotherTab.of(true), Transaction.addToHistory.of(false)],
      });
    }
  }

  #report(writing: Promise<void>): void {
    writing.catch((error: unknown) => {
      this.message.value = `This browser is not keeping your work (${messageOf(error)}). Use Save before you leave.`;
    });
  }
}
