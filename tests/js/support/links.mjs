// Follows the links of Markdown files, as GitHub would.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { marked } from "marked";

/** @param {string} file */
function outlineOf(file) {
  const slugger = new Slugger();
  /** @type {{anchors: string[], links: string[]}} */
  const outline = { anchors: [], links: [] };
  marked.walkTokens(marked.lexer(readFileSync(file, "utf8")), (token) => {
    if (token.type === "heading") outline.anchors.push(slugger.slug(token.text));
    if (token.type === "link" || token.type === "image") outline.links.push(token.href);
  });
  return outline;
}

/**
 * The links of these pages that lead to no file or heading within the folder. Those to the web are
 * not followed.
 * @param {string} folder
 * @param {string[]} pages
 */
export function brokenLinks(folder, pages) {
  const outlines = new Map(pages.map((page) => [page, outlineOf(join(folder, page))]));
  return [...outlines].flatMap(([page, { links }]) =>
    links
      .filter((link) => {
        if (URL.canParse(link)) return false;
        const [path, anchor] = link.split("#");
        const target = path ? join(dirname(page), path) : page;
        if (target.startsWith("..") || !existsSync(join(folder, target))) return true;
        return anchor !== undefined && !outlines.get(target)?.anchors.includes(anchor);
      })
      .map((link) => `${page}: ${link}`),
  );
}
