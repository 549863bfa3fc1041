// The photos that will go with a report. They stay in this page until it is sent.

const MS_TO_SEND_PHOTOS = 600_000;
const BYTES_A_MEGABYTE = 1_000_000;

let chosen = [];

const part = (selector) => document.querySelector(`#photos ${selector}`);

// A phone's camera gives one photo at a time, so each choice adds to those before it.
document.addEventListener("change", ({ target }) => {
  if (target !== part("input")) return;
  const mostFiles = Number(target.dataset.mostFiles);
  const mostBytes = Number(target.dataset.mostBytesEach);
  const problems = [];
  for (const file of target.files) {
    if (file.size > mostBytes) {
      problems.push(`${file.name} was left out, since it is over ${mostBytes / BYTES_A_MEGABYTE} MB.`);
    } else if (chosen.length >= mostFiles) {
      problems.push(`${file.name} was left out, since a report can have ${mostFiles} photos.`);
    } else {
      chosen.push(file);
    }
  }
  showChosen(problems);
});

// Some browsers empty the field when its chooser is cancelled.
document.addEventListener("cancel", () => part("input") && showChosen(), { capture: true });

function showChosen(problems = []) {
  const transfer = new DataTransfer();
  for (const file of chosen) transfer.items.add(file);
  part("input").files = transfer.files;
  part(".chosen-photos").replaceChildren(...chosen.map(rowFor));
  part("[data-left-out]").textContent = problems.join(" ");
}

function rowFor(file) {
  const row = part("template").content.cloneNode(true);
  row.querySelector("span").textContent = file.name;
  const remove = row.querySelector("button");
  remove.ariaLabel = `Remove ${file.name}`;
  remove.addEventListener("click", () => {
    chosen = chosen.filter((other) => other !== file);
    showChosen();
    part("input").focus();
  });
  drawThumbnail(file, row.querySelector("canvas"));
  return row;
}

async function drawThumbnail(file, canvas) {
  try {
    const picture = await createImageBitmap(file, { resizeWidth: canvas.width });
    canvas.height = picture.height;
    canvas.getContext("2d").drawImage(picture, 0, 0);
  } catch {
    // A browser cannot draw every kind of file that the server can read.
  }
}

// Only sending the report uploads them. Tagging, signing in and finishing must not wait for that.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  const step = detail.formData.get("step") ?? "send";
  const sendsTheReport = detail.elt.matches(".report-form") && step === "send";
  if (!sendsTheReport) {
    detail.formData.delete("photos");
  } else if (chosen.length) {
    detail.timeout = MS_TO_SEND_PHOTOS;
  }
});
