const SVG = "http://www.w3.org/2000/svg";
const SAMPLES = 100;
const HEIGHT = 20;

/** A line of the latest numbers, scaled to their own range. */
export function sparkline() {
  const element = document.createElementNS(SVG, "svg");
  const line = element.appendChild(document.createElementNS(SVG, "polyline"));
  element.setAttribute("viewBox", `0 -1 ${SAMPLES} ${HEIGHT + 2}`);
  element.setAttribute("preserveAspectRatio", "none");
  element.classList.add("sparkline");
  const samples = [];

  function add(number) {
    if (samples.push(number) > SAMPLES) samples.shift();
    const low = Math.min(...samples);
    const range = Math.max(...samples) - low;
    const height = (sample) => (range > 0 ? (1 - (sample - low) / range) * HEIGHT : HEIGHT / 2);
    line.setAttribute(
      "points",
      samples.map((each, i) => `${SAMPLES - samples.length + i},${height(each)}`).join(" "),
    );
  }
  return { element, add };
}
