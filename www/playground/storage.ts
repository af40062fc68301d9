// Saved projects, in the browser's database. Each file is a record of its own, so two tabs never undo each other's work.

import { createStore, del, delMany, get, getMany, keys, promisifyRequest } from "idb-keyval";
import type { Contents, Place, SourceFile } from "./project.js";

export interface Saved extends Place {
  id: string;
  name: string;
  /** When it was last edited, in milliseconds since 1970. */
  edited: number;
}

/** What one tab tells the others. */
export type News = { id: string } & ({ files: SourceFile[] } | { removed: string } | { deleted: true });

/** A teacher's look at a classroom file has the playground's origin, and must not touch the teacher's own work. */
export const STORAGE_NAME = document.documentElement.dataset.storage ?? "nextcall";

const store = createStore(STORAGE_NAME, "projects");
const otherTabs = new BroadcastChannel(STORAGE_NAME);

export function onNews(hear: (news: News) => void): void {
  otherTabs.addEventListener("message", ({ data }: MessageEvent<News>) => {
    hear(data);
  });
}

export async function save(project: Saved, files: SourceFile[]): Promise<void> {
  const { id } = project;
  otherTabs.postMessage({ id, files } satisfies News);
  await store("readwrite", (records) => {
    records.put(project, `project/${id}`);
    for (const file of files) records.put(file, `file/${id}/${file.path}`);
    // Left to commit by itself, it would be lost to a reload that comes before the page hears back.
    records.transaction.commit();
    return promisifyRequest(records.transaction);
  });
}

export async function removeFile(id: string, path: string): Promise<void> {
  otherTabs.postMessage({ id, removed: path } satisfies News);
  await del(`file/${id}/${path}`, store);
}

export async function deleteProject(id: string): Promise<void> {
  otherTabs.postMessage({ id, deleted: true } satisfies News);
  await delMany([`project/${id}`, ...(await keysUnder(`file/${id}/`))], store);
}

export async function deleteEverything(): Promise<void> {
  await Promise.all((await savedProjects()).map(({ id }) => deleteProject(id)));
}

/** The last edited first. */
export async function savedProjects(): Promise<Saved[]> {
  return (await valuesUnder<Saved>("project/")).sort((a, b) => b.edited - a.edited);
}

export async function load(id: string): Promise<Contents | undefined> {
  const project = await get<Saved>(`project/${id}`, store);
  const files = await valuesUnder<SourceFile>(`file/${id}/`);
  return project && files.length > 0 ? { ...project, files } : undefined;
}

async function valuesUnder<Value>(prefix: string): Promise<Value[]> {
  return (await getMany<Value>(await keysUnder(prefix), store)).filter((value) => value !== undefined);
}

async function keysUnder(prefix: string): Promise<string[]> {
  return (await keys<string>(store)).filter((key) => key.startsWith(prefix));
}
