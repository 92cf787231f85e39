// The player steps through the frames of one of the page's replays.

const $ = id => document.getElementById(id);
const frameTime = 1100; // ms, of which the movement takes half
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let replay, current, timer;

const last = () => replay.frames.length - 1;

function show(wanted) {
  const index = Math.max(0, Math.min(wanted, last())), frame = replay.frames[index];
  const moves = index === current + 1 && !frame.answer && !calm.matches;
  const animate = (element, keyframes) => moves && element.animate(keyframes, { duration: frameTime / 2, easing: "ease-in-out" });
  $("picture").replaceChildren();
  $("legend").textContent = painters[replay.problem]($("picture"), replay.scene, frame.state, animate);
  $("caption").textContent = frame.caption;
  $("answer").textContent = frame.answer;
  $("result").hidden = !frame.answer;
  $("position").value = current = index;
}

function pause() {
  timer = clearInterval(timer);
  $("play").textContent = "Play";
}

function go(index) {
  pause();
  show(index);
}

function toggle() {
  if (timer) return pause();
  const advance = () => {
    show(current === last() ? 0 : current + 1);
    if (current === last()) pause();
  };
  timer = setInterval(advance, frameTime);
  $("play").textContent = "Pause";
  advance();
}

function choose(index) {
  replay = replays[index];
  $("input").textContent = replay.input;
  $("position").max = last();
  go(0);
}

const keys = {
  ArrowLeft: () => go(current - 1),
  ArrowRight: () => go(current + 1),
  Home: () => go(0),
  End: () => go(last()),
  " ": toggle,
};
addEventListener("keydown", event => {
  const pressesControl = event.key === " " && event.target.matches("button, select");
  if (!keys[event.key] || pressesControl || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
});
$("back").onclick = keys.ArrowLeft;
$("next").onclick = keys.ArrowRight;
$("play").onclick = toggle;
$("position").oninput = event => go(event.target.valueAsNumber);

replays.forEach((_, i) => $("case").add(new Option(`Case ${i + 1} of ${replays.length}`)));
$("case").hidden = replays.length === 1;
$("case").onchange = event => choose(event.target.selectedIndex);
choose(0);
