// The samples. Each is the folder or file of its name in `samples/`, where `$0` marks the cursor.

import { splitAtCursor } from "../editor/marker.js";
import { baseName, type Sample } from "./project.js";

const sources = import.meta.glob<string>("./samples/**/*.java", { query: "?raw", import: "default", eager: true });

export const firstSample = sample("Query a database", "JDBC", "Orders.java");

export const samples = [
  firstSample,
  sample("Count words", "Collections", "WordCount.java"),
  sample("Filter a stream", "Three files", "library/"),
  sample("Call a web service", "java.net.http", "Weather.java"),
  sample("Hash a file", "NIO, crypto", "Checksum.java"),
  sample("Open a window", "Swing", "Counter.java"),
  sample("Build a criteria query", "JPA", "Invoices.java"),
  sample("Parse a command line", "commons-cli", "Export.java"),
  sample("Scrape links", "jsoup", "Links.java"),
  sample("Start from a comment", "Empty body", "Notes.java"),
];

function sample(name: string, topic: string, location: string): Sample {
  const files = Object.entries(sources)
    .filter(([path]) => path.startsWith(`./samples/${location}`))
    .map(([path, marked]) => ({ path: baseName(path), marked, ...splitAtCursor(marked) }));
  const { path = "", cursor = 0 } = files.find(({ marked }) => marked.includes("$0")) ?? {};
  return { name, topic, path, cursor, files: files.map(({ path, text }) => ({ path, text })) };
}
