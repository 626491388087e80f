// Makes the README's picture and those of the welcome page, by using the playground in Chromium:
//   ./dev play --build build/playground && node playground/pictures.ts

import { join } from "node:path";
import { launch, newPage, serve } from "../tests/playground/support/browser.mjs";
import { Editor } from "../tests/playground/support/editor.mjs";
import { TEMPLATES } from "./templates/index.ts";

const ROOT = join(import.meta.dirname, "..");
const ONLY_THE_VIEW = `
  .view { position: fixed; inset: 0; z-index: 1; }
  .view > :not(canvas), .view::after { display: none; }
`;
/** The moment to show, for the templates that have more to show than their start. */
const TICKS: Record<string, number> = { physics: 207, ragdolls: 90, pile: 110 };

const [browser, server] = await Promise.all([launch(), serve(join(ROOT, "build/playground"))]);

async function photograph(
  title: string,
  size: { width: number; height: number },
  path: string,
  arrange: (editor: Editor) => Promise<unknown>,
) {
  const { page, context, problems } = await newPage(browser, { viewport: size });
  const editor = new Editor(page);
  await page.goto(server.url);
  await editor.openTemplate(title);
  await arrange(editor);
  await editor.pointAt();
  await page.screenshot({ path: join(ROOT, path), ...(path.endsWith(".jpg") && { quality: 85 }) });
  await context.close();
  if (problems.length > 0) throw new Error(problems.join("\n"));
  console.log(path);
}

try {
  for (const { id, title } of TEMPLATES) {
    const path = `playground/src/editor/pictures/${id}.jpg`;
    await photograph(title, { width: 640, height: 320 }, path, async (editor) => {
      await editor.goTo(TICKS[id] ?? 30);
      await editor.page.addStyleTag({ content: ONLY_THE_VIEW });
    });
  }
  const size = { width: 1400, height: 720 };
  await photograph(TEMPLATES[0].title, size, "docs/playground.png", async (editor) => {
    await editor.goTo(300);
    await editor.goTo(TICKS.physics);
    await editor.row("crates").dblclick();
    await editor.drag(await editor.pointAt(300, 250), await editor.pointAt(274, 240));
    await editor.page.mouse.wheel(0, -500);
    await editor.field("Find by name").fill("crate 36");
    await editor.row("crate 36").click();
    await editor.field("Find by name").clear();
    await editor.field("Find by name").blur();
    await editor.page.getByRole("tree").evaluate((tree) => tree.scrollTo(0, 0));
    await editor.page.mouse.move(0, 0);
  });
} finally {
  await browser.close();
  server.close();
}
