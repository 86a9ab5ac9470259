// Helpers for all the scripts. Strings always become text nodes, never markup.
"use strict";

const siteRoot = document.documentElement.dataset.root;
const isPeek = document.documentElement.classList.contains("peeking");
const sitePages = window.VaultPages.pages;
const thisPage = sitePages.findIndex((page) => page.url === document.documentElement.dataset.page);

const findAll = (selector, scope = document) => [...scope.querySelectorAll(selector)];
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

/** Whether a key goes to a field that takes text, so that it is no shortcut. */
const isTyping = ({ target }) => Boolean(target.matches?.(":read-write:not([type=range], [type=checkbox])"));

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

function build(element, attributes, children) {
  for (const child of children.flat()) element.append(child);
  return setAttributes(element, attributes);
}

const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

function button(attributes, label, onClick) {
  const element = html("button", attributes, label);
  element.addEventListener("click", onClick);
  return element;
}

const icon = (path) => svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path }));

/** Keeps Chromium from taking a quick drag for a fling, which would swallow the next tap. */
function preventFling(element, isDragging = ({ target }) => getComputedStyle(target).touchAction === "none") {
  const claim = (event) => isDragging(event) && event.cancelable && event.preventDefault();
  element.addEventListener("touchmove", claim, { passive: false });
}

/** Calls back when the element first has a width, and whenever its size changes. */
function whenSized(element, callback) {
  new ResizeObserver(() => {
    if (element.clientWidth) requestAnimationFrame(callback);
  }).observe(element);
}

/** A legend from entries of `[colour, name]`. */
const legend = (entries) => html("div", { class: "legend" }, entries.map(
  ([colour, name]) => html("span", {}, html("i", { style: `color:${colour}` }), name)));
