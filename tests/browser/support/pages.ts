// Pages of someone's documentation, with editors in them.

/** The policy that docs/embedding.md gives. */
export const STRICT_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; connect-src 'self'; " +
  "style-src 'self'; img-src 'self'";

export function docsPage(body: string, script = '<script src="/nextcall.js" defer></script>'): string {
  return `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
    <title>Guide</title><link rel="icon" href="data:,">${script}<main><h1>Guide</h1>${body}</main></html>`;
}

export function block(code: string, attributes = ""): string {
  const escaped = code.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return `<nextcall-editor ${attributes}><pre><code>${escaped}</code></pre></nextcall-editor>`;
}

export const NAMES = "List<String> names = new ArrayList<>();\n";
