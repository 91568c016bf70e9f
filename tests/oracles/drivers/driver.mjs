// Renders each line of input with one of the JavaScript loaders. asking.py describes the lines.
import { readFileSync } from "node:fs";

// An argument that the program does not pass is a fault, even where the loader would print nothing.
const strict = (values) =>
  new Proxy(values, {
    get(target, key) {
      if (typeof key === "string" && !(key in target) && !key.startsWith("__")) throw new Error(key);
      return target[key];
    },
  });
const TAGS = ["b", "link", "terms"];
const LINKED = { app: { name: "⟦app⟧", help: "⟦help⟧" } };

const loaders = {
  async "intl-messageformat"() {
    const { IntlMessageFormat } = await import("intl-messageformat");
    const tags = Object.fromEntries(TAGS.map((tag) => [tag, (chunks) => `⟦${tag}⟧${chunks.join("")}`]));
    return (lang, text, values) => new IntlMessageFormat(text, lang).format({ ...tags, ...values });
  },
  async "vue-i18n"() {
    const { compile, createMessageContext } = await import("@intlify/core-base");
    const { createI18n } = await import("vue-i18n");
    const missing = (_, key) => {
      throw new Error(key);
    };
    const { global } = createI18n({ legacy: false, locale: "x", missing, warnHtmlMessage: false });
    return (lang, text, values) => {
      const message = compile(text, { key: "message", onError: (error) => missing(null, error.message) });
      const named = "count" in values ? { n: values.count, ...values } : values;
      const context = createMessageContext({ locale: lang, named, pluralIndex: values.count, messages: () => () => "" });
      message({ ...context, named: (key) => strict(named)[key], list: (index) => missing(null, index) });
      global.setLocaleMessage("x", { ...LINKED, message: text });
      return "count" in values ? global.t("message", values, values.count) : global.t("message", values);
    };
  },
  async i18next() {
    const { default: i18next } = await import("i18next");
    const parseMissingKeyHandler = (key) => `$t(${key})`;
    await i18next.init({ lng: "en", resources: { en: { translation: LINKED } }, parseMissingKeyHandler });
    return (lang, text, values) => {
      i18next.addResource("en", "translation", "message", text);
      return i18next.t("message", { replace: values });
    };
  },
  async handlebars() {
    const { default: Handlebars } = await import("handlebars");
    return (lang, text, values) => Handlebars.compile(text, { strict: true })(values);
  },
  async fluent() {
    const { FluentBundle, FluentResource } = await import("@fluent/bundle");
    return (lang, text, values) => {
      const bundle = new FluentBundle("en", { useIsolating: false });
      bundle.addResource(new FluentResource(`-brand = ⟦brand⟧\nmessage = ${text}`));
      return bundle.formatPattern(bundle.getMessage("message").value, values);
    };
  },
};

console.warn = console.error = console.info = () => {};
const render = await loaders[process.argv[2]]();
for (const line of readFileSync(0, "utf8").split("\n").slice(0, -1)) {
  const [lang, text, ...pairs] = line.split("\t");
  const typed = (value) => (/^[0-9.]+$/.test(value) ? Number(value) : value);
  const values = Object.fromEntries(pairs.map((pair) => pair.split("=")).map(([k, v]) => [k, typed(v)]));
  try {
    process.stdout.write(`=${render(lang, text, values)}\n`);
  } catch {
    process.stdout.write("!\n");
  }
}
