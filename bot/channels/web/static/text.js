// Lays out plain text: paragraphs, lists, code and formulas. Every other character is shown as typed.

import { h } from "./dom.js";
import { formula } from "./maths.js";

// A dollar opens a formula only with no space inside either end and no word after, and never before a price.
const SPAN =
  /`([^`\n]+)`|\$\$([^$]+)\$\$|\\\[([^]+?)\\\]|\\\((.+?)\\\)|(?<![\w$\\])\$([^\s$](?:[^$\n]*[^\s$\\])?)\$(?!\w)/g;
const PRICE = /^\$\d[\d.,]* [^\\^_=]*$/;
const BULLET = /^(\s*)(?:[-*•–]|(\d{1,3})[.)])\s+(\S.*)$/;
const FENCE = /^\s*```[^`]*$/;
const COLUMNS = /^( {4}|\t)|^\s*\|.*\|\s*$/;

export const code = (text) => h("pre", { tabindex: 0, dir: "ltr" }, h("code", text));

/** One run of text, with its `code` and its formulas set apart. */
export function inline(text) {
  const parts = [];
  let done = 0;
  for (const match of text.matchAll(SPAN)) {
    const [whole, ticked, dollars, brackets, parens, dollar] = match;
    const display = dollars ?? brackets;
    if (PRICE.test(whole)) continue;
    const set = ticked ? h("code", ticked) : formula(whole, display ?? parens ?? dollar, Boolean(display));
    parts.push(text.slice(done, match.index), set);
    done = match.index + whole.length;
  }
  return [...parts, text.slice(done)];
}

function takeWhile(lines, test) {
  const end = lines.findIndex((line) => !test(line));
  return lines.splice(0, end < 0 ? lines.length : end);
}

function list(lines) {
  const [, margin, number] = lines[0].match(BULLET);
  const items = [];
  for (let item; (item = lines[0]?.match(BULLET)) && item[1] === margin && !item[2] === !number;) {
    lines.shift();
    const below = takeWhile(lines, (line) => line.search(/\S/) > margin.length);
    const indent = Math.min(...below.map((line) => line.search(/\S/)));
    const inner = below.map((line) => line.slice(indent));
    items.push(h("li", { value: item[2] }, inline(item[3]), blocks(inner)));
  }
  return h(number ? "ol" : "ul", { dir: "auto" }, items);
}

function block(lines) {
  if (FENCE.test(lines[0])) {
    lines.shift();
    const fenced = takeWhile(lines, (line) => !FENCE.test(line));
    lines.shift();
    return code(fenced.join("\n"));
  }
  if (BULLET.test(lines[0])) return list(lines);
  const run = takeWhile(lines, (line) => line.trim() && !FENCE.test(line) && !BULLET.test(line));
  if (!run.length) return void lines.shift();
  // Indented lines and tables keep their columns; a leading line such as `def f():` stays with them.
  if (run.filter((line) => COLUMNS.test(line)).length * 2 >= run.length) return code(run.join("\n"));
  return h("p", { dir: "auto" }, inline(run.join("\n")));
}

function blocks(lines) {
  const found = [];
  while (lines.length) found.push(block(lines));
  return found.filter(Boolean);
}

export const prose = (text) => blocks(text.split(/\r?\n/));
