import { test } from "../drivers/user.js";
import { CORRIDOR, PACK, ROOM, expect, rows } from "../support.js";

test("keeps the pack, the level, each game and the best solution", async ({ user, newUser }) => {
  await user.startPack(
    [ROOM, CORRIDOR, ROOM.replace("@$ ", "@ $")].map((board, at) => `; ${at + 1}\n${board}\n`).join("\n"),
  );
  await user.sees("#level option", rows("Level 1", "Level 2", "Level 3"));
  await user.click("#play-picked");
  await user.move("Ru");
  await user.click("#next-level");
  await user.move("RR");
  await user.click("#next-level");
  await user.move("rRd");
  // At once, before the address has the moves.
  await user.refresh();
  await user.sees("#title, #counts", rows("Level 3", "1 push, 3 moves"));

  const later = await newUser();
  await later.visit();
  await later.sees("#title, #counts", rows("Level 3", "1 push, 3 moves"));
  await later.click("#previous-level");
  await later.sees("#title[data-solved], #record", rows("Level 2", "Your best: 2 pushes, 2 moves."));
  await later.click("#previous-level");
  await later.sees("#link", /moves=Ru$/);
  await later.click("#tab-levels");
  await later.sees("#level option", rows("Level 1 (begun)", "Level 2 (solved)", "Level 3 (begun)"));
});

test("two tabs on one level lose neither game", async ({ user, newUser }) => {
  await user.start(ROOM);
  await user.move("R");
  const other = await newUser();
  await other.visit();
  await other.sees("#counts", "1 push, 1 move");
  await other.click("#tab-play");
  await other.move("dLu");
  await user.move("R");
  await other.sees("#games option", /2 pushes, 2 moves/);
  await user.refresh();
  // Either tab may have been the last to write.
  await user.sees(
    "#games option",
    /^Unfinished: 2 pushes, ([24]) moves\nUnfinished: 2 pushes, (?!\1)[24] moves$/,
  );
});

test("exports, removes, puts back and imports a pack with its games", async ({ user }) => {
  await user.startPack(PACK);
  await user.click("#play-picked");
  await user.move("Rul");
  await user.press(["z"]);
  await user.click("#next-level");
  await user.move("RR");
  await user.click("#tab-levels");
  const { name, text } = await user.download("#export");
  expect(name).toBe("pack.sok");
  const marked = rows("1. First (begun)", "2. Second (solved)");
  await user.click("#remove");
  await user.click("#put-back");
  await user.sees("#level option", marked);
  await user.click("#remove");
  await user.refresh();
  await user.openFile(name, PACK);
  await user.sees("#level option", rows("1. First", "2. Second"));
  await user.openFile(name, text);
  await user.sees("#level option", marked);
  await user.sees("#collection option", /examples\npack.sok$/);
  await user.sees("#link", /moves=Ru$/);
});

test("no paste, button, stroke or search loses a game", async ({ user }) => {
  await user.start(ROOM);
  await user.move("Rul");
  const isKept = () => user.sees("#link", /moves=Rul$/);
  await user.paste("#@$.@#");
  await user.sees("#read-problem", /a second player/);
  await user.click("#play-picked");
  await isKept();

  await user.paste(CORRIDOR);
  await user.sees("#board svg", CORRIDOR);
  await user.click("#previous-level");
  await isKept();

  await user.click("#tab-edit");
  await user.paint("#", [4, 1]);
  await user.sees("#draft svg", /\n## {4}#\n/);
  await user.click("#tab-play");
  await user.click("summary:has(+ #moves-form)");
  await user.click("#moves-form button");
  await user.sees("#moves-problem", "There are no moves to play.");
  await isKept();

  await user.click("#restart");
  await user.click("#solve");
  await user.sees("#result", /^Optimal/);
  await user.set("#scrub", "99");
  await isKept();
  await user.click("#watch");
  await user.sees("#verdict", /^Solved/);
  await user.sees("#record", "");
  await user.set("#games", "Unfinished");
  await isKept();
});

test("keeps an unread paste, and every drawing", async ({ user }) => {
  await user.start(ROOM);
  await user.set("#paste", "####\n#@");
  await user.click("#tab-edit");
  await user.set("#draft-title", "Half done");
  await user.paint("$", [1, 1]);
  await user.click("#new-draft");
  await user.paint("@", [1, 1]);
  await user.sees("#drawings option", /^Untitled.*\nHalf done.*$/);
  await user.refresh();
  await user.click("#tab-levels");
  await user.sees("#paste", "####\n#@");
  await user.click("#tab-edit");
  await user.set("#drawings", "Half done");
  await user.click("#remove-draft");
  await user.sees("#drawings option", /^Untitled.*$/);
  await user.refresh();
  await user.click("#put-back-draft");
  await user.sees("#draft-name, #draft svg", `Half done\n${ROOM.replace("# ", "#$")}`);
});

test("says when storage is refused, and still plays", async ({ user }) => {
  user.site.prepare(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  });
  await user.start(CORRIDOR);
  await user.move("RR");
  await user.sees("#storage-problem", /not being kept: the browser refuses storage/);
  await user.sees("#record", "Your best: 2 pushes, 2 moves.");
});

test("says when storage is full, and catches up once there is room", async ({ user, newUser }) => {
  await user.start(CORRIDOR);
  await user.run(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await user.move("RR");
  await user.sees("#storage-problem", /storage is full/);
  await user.run(() => void (IDBObjectStore.prototype.put = window.put));
  await user.set("#paste", "#");
  await user.sees("#storage-problem", "");
  const later = await newUser();
  await later.visit();
  await later.sees("#record", "Your best: 2 pushes, 2 moves.");
});

test("works offline once opened", async ({ user }) => {
  await user.start(ROOM);
  // A worker takes over only once it has the files. WebKit may go on reporting it as "activating".
  await expect.poll(() => user.run(() => navigator.serviceWorker.controller !== null)).toBe(true);
  user.site.close();
  await user.refresh();
  await user.click("#solve");
  await user.sees("#result", /^Optimal: 4 pushes/);
});
