// The slots beside the save that is open.
import { fileButton } from "../actions.js";
import { empty, fill, h, put } from "../dom.js";
import { remember } from "../route.js";
import { showSlot, showUpload } from "./save.js";
import { slotList } from "./slots.js";

export function savesPage({ status, params }) {
  const detail = h("section.detail");

  function open(slot, generation = 0) {
    remember("saves", { slot });
    fill(detail, () => showSlot(slot, generation, { status, open, changed: slots.reload }));
  }

  function upload(file) {
    remember("saves", {});
    slots.deselect();
    fill(detail, () => showUpload(file, { status }));
  }

  const slots = slotList(params.get("slot"), open);
  if (params.has("slot")) open(params.get("slot"));
  else
    put(
      detail,
      empty("Open a save", "Choose a slot, or drop a player's file anywhere on this page."),
    );

  const page = h(
    "div.split",
    h("aside", slots.parts, h("footer", fileButton("Open a file…", "", upload))),
    detail,
  );
  page.ondragover = (event) => {
    event.preventDefault();
    page.classList.add("dropping");
  };
  page.ondragleave = () => page.classList.remove("dropping");
  page.ondrop = (event) => {
    event.preventDefault();
    page.classList.remove("dropping");
    if (event.dataTransfer.files.length > 0) upload(event.dataTransfer.files[0]);
  };
  return page;
}
