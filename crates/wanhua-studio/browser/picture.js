// Takes the README's picture: node browser/picture.js ../../docs/pictures/studio.png

import { launch } from "./harness.js";
import { press, settled } from "./maze.js";

const studio = await launch();
try {
  const page = await studio.open("maze", { viewport: { width: 1440, height: 740 } });
  await press(page, "Add a strategy");
  await settled(page);
  await page.locator(".pane footer").first().click();
  const scrub = page.locator(".scrub");
  await scrub.fill(String(Math.round(0.7 * (await scrub.getAttribute("max")))));
  await scrub.blur();
  await page.screenshot({ path: process.argv[2] });
} finally {
  await studio.close();
}
