// The script that a page includes. It gives each `<nextcall-editor>` a button, and loads the rest on first use.

import type * as Embed from "./embed.js";

/** The path of the built `embed.tsx`, from this script. */
declare const EMBED_SCRIPT: string;

// A classic script from another origin has no address of its own to import from; a module has no `currentScript`.
const script = document.currentScript;
const embed = script instanceof HTMLScriptElement ? new URL(EMBED_SCRIPT, script.src).href : EMBED_SCRIPT;

const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: block; position: relative }
  :host([hidden]) { display: none }
  .start { all: initial; position: absolute; right: 8px; bottom: 8px; z-index: 1; padding: 4px 11px;
    border-radius: 6px; color: #fff; background: #4343d6; font: 500 13px/18px system-ui, sans-serif; cursor: pointer }
  .start:hover { background: #3333b8 }
  .start:focus-visible { outline: 2px solid #4343d6; outline-offset: 2px }
  .failed { all: initial; display: block; padding: 8px 90px 8px 12px; color: #b3261e; background: #fdf0ef;
    font: 13px/26px system-ui, sans-serif }
  @media print { .start { display: none } }
`);

class NextcallEditor extends HTMLElement {
  static readonly observedAttributes = ["theme"];
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #button = document.createElement("button");
  readonly #failure = Object.assign(document.createElement("div"), { className: "failed", role: "alert" });
  #starting: Promise<void> | undefined;
  #attempts = 0;
  #editor: Embed.Mounted | undefined;

  constructor() {
    super();
    Object.assign(this.#button, { className: "start", part: "start", textContent: "Try it" });
    this.#button.title = "Edit this code, with suggestions";
    this.#button.onclick = () => void this.start();
    this.#root.adoptedStyleSheets = [styles];
    this.#root.append(document.createElement("slot"), this.#button);
  }

  /** The code as it stands, without a `$0` marker once the editor has started. */
  get value(): string {
    const block = this.querySelector("pre code") ?? this.querySelector("pre, code") ?? this;
    return this.#editor?.text() ?? block.textContent;
  }

  /** Turns the block into an editor, as its button does. */
  start(): Promise<void> {
    return (this.#starting ??= this.#load());
  }

  attributeChangedCallback(): void {
    this.#editor?.restyle();
  }

  disconnectedCallback(): void {
    this.#editor?.release();
  }

  async #load(): Promise<void> {
    this.#button.textContent = "Loading…";
    // Browsers remember a failed import by its address.
    const address = this.#attempts++ ? `${embed}#${this.#attempts}` : embed;
    try {
      const { mount } = (await import(/* @vite-ignore */ address)) as typeof Embed;
      this.#editor = mount(this, this.#root, this.value);
    } catch (error) {
      const fetching = error instanceof TypeError;
      const hint = fetching ? " Another origin needs CORS headers, and a place in script-src." : "";
      this.#failure.textContent = `The editor did not load. ${String(error)}.${hint}`;
      this.#root.append(this.#failure);
      this.#button.textContent = "Try again";
      this.#starting = undefined;
    }
  }
}

if (!customElements.get("nextcall-editor")) customElements.define("nextcall-editor", NextcallEditor);

if (document.readyState === "loading") addEventListener("DOMContentLoaded", wrapBlocks);
else wrapBlocks();

/** Javadoc refuses custom elements, so the script's `data-blocks` can select what to put one around. */
function wrapBlocks(): void {
  const blocks = script?.dataset.blocks;
  for (const block of blocks ? document.querySelectorAll<HTMLElement>(blocks) : []) {
    if (block.closest("nextcall-editor")) continue;
    const editor = document.createElement("nextcall-editor");
    for (const name of ["index", "imports", "context", "panels", "theme", "release"]) {
      const value = block.dataset[name] ?? script?.dataset[name];
      if (value) editor.setAttribute(name, value);
    }
    block.replaceWith(editor);
    editor.append(block);
  }
}
