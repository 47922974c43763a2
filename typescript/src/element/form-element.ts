// Implements <formwright-form>: it turns properties into a store and a view, and their changes into events.

import {
  type Answers,
  createFormStore,
  type Form,
  type FormStatus,
  type FormStore,
  getOwn,
  isJsonEqual,
  type Problem,
  type StoreOptions,
  type SubmitResult,
} from "../store/index.js";
import { getImpliedValue } from "./controls/index.js";
import { createStyleSheet } from "./dom.js";
import { DraftSync } from "./draft-storage.js";
import { createElementStream, type ElementStream, type ElementSurface } from "./form-stream.js";
import { FormView } from "./form-view.js";
import { Localizer, type Messages, parseLanguageTag } from "./localizer.js";
import { addRespondentFields, extendSurface, readRespondent } from "./respondent.js";
import { planScreens } from "./screen-plan.js";
import css from "./styles/index.css";
import type { CustomControls } from "./view-context.js";

export interface FormElementProperties extends Pick<StoreOptions, "validators" | "uploadHandler" | "maxUploadBytes"> {
  /** A form of the surface. While `status` is `streaming`, `{fields}` with the fields so far. */
  form?: unknown;
  surface?: ElementSurface;
  status?: FormStatus;
  /** By field id. They override the fields' defaults. */
  values?: Answers;
  /** The whole initial state, in place of the fields' defaults. */
  initialAnswers?: Answers;
  messages?: Messages;
  controls?: CustomControls;
  notice?: string;
}

export interface FormElement extends HTMLElement, FormElementProperties {
  compact: boolean;
  readOnly: boolean;
  readonly store: FormStore | undefined;
  createStream(): ElementStream;
  submit(): Promise<boolean>;
  reset(): void;
  goToStep(id: string): void;
  /** Opens the screen of the field or section `id`, in any letter case. Returns whether there is one. */
  focusField(id: string): boolean;
}

export interface SubmitDetail {
  data: Answers;
  respondent?: Answers;
  /** Keeps the form busy until `result` settles. Errors, a message or a rejection keep the form open. */
  waitUntil(result: Promise<SubmitResult>): void;
}

export interface FormElementEvents {
  "formwright-submit": SubmitDetail;
  "formwright-change": { path: string; value: unknown; data: Answers };
  "formwright-step": { id: string; index: number };
  "formwright-error": { errors: readonly Problem[] };
}

type CustomEvents = { [Name in keyof FormElementEvents]: CustomEvent<FormElementEvents[Name]> };

declare global {
  interface HTMLElementEventMap extends CustomEvents {}
  interface HTMLElementTagNameMap {
    "formwright-form": FormElement;
  }
}

export interface FormElementConfig {
  surface?: ElementSurface;
  /** By primary language subtag. The first is the fallback. */
  locales: Record<string, Messages>;
  parseHtml(html: string): Node;
}

const PROPERTY_NAMES = [
  "form",
  "surface",
  "status",
  "values",
  "initialAnswers",
  "messages",
  "controls",
  "notice",
  "validators",
  "uploadHandler",
  "maxUploadBytes",
] as const;
const BOOLEAN_ATTRIBUTES = { compact: "compact", readOnly: "readonly" };

/** The class is created on demand, so that this module can be imported where there is no DOM. */
export function createFormElementClass(config: FormElementConfig): CustomElementConstructor {
  const styleSheet = createStyleSheet(css);

  return class FormwrightForm extends HTMLElement {
    static observedAttributes = ["compact", "readonly", "lang", "draft-key", "fullpage"];

    static {
      for (const name of PROPERTY_NAMES) {
        Object.defineProperty(FormwrightForm.prototype, name, {
          get() {
            return this.#properties[name];
          },
          set(value) {
            // A form or status from the host supersedes those of `createStream`.
            if (this.#streamToken && (name === "form" || name === "status")) {
              this.#streamToken = this.#properties.status = undefined;
              if (name === "form") this.#applied = undefined;
            }
            this.#properties[name] = value ?? undefined;
            this.#scheduleUpdate();
          },
        });
      }
      for (const [name, attribute] of Object.entries(BOOLEAN_ATTRIBUTES)) {
        Object.defineProperty(FormwrightForm.prototype, name, {
          get() {
            return this.hasAttribute(attribute);
          },
          set(value) {
            this.toggleAttribute(attribute, Boolean(value));
          },
        });
      }
    }

    #properties: FormElementProperties = {};
    /** The inputs of the last update, by what a change of them invalidates. */
    #applied?: FormElementProperties & { storeInputs: unknown[]; viewInputs: unknown[] };
    #isUpdateScheduled = false;
    #wasStreamed = false;
    /** Identifies the stream that supplies `form` and `status`, if any. */
    #streamToken?: object;
    #store?: FormStore;
    #view?: FormView;
    #draft?: DraftSync;
    #localizer = new Localizer("en", {});
    readonly #handleStorage = (event: StorageEvent) => this.#draft?.handleStorageEvent(event);

    constructor() {
      super();
      this.attachShadow({ mode: "open" }).adoptedStyleSheets = [styleSheet];
    }

    connectedCallback(): void {
      // A property that was set before the element was defined hides the accessor.
      for (const name of [...PROPERTY_NAMES, ...Object.keys(BOOLEAN_ATTRIBUTES)].filter((key) =>
        Object.hasOwn(this, key),
      )) {
        const value = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
      addEventListener("storage", this.#handleStorage);
      this.#scheduleUpdate();
    }

    disconnectedCallback(): void {
      removeEventListener("storage", this.#handleStorage);
    }

    attributeChangedCallback(): void {
      this.#scheduleUpdate();
    }

    get store(): FormStore | undefined {
      this.#update();
      return this.#store;
    }

    createStream(): ElementStream {
      const token = {};
      this.#streamToken = token;
      this.#applied = undefined;
      return createElementStream(this.#properties.surface ?? config.surface, (form, status, errors) => {
        if (this.#streamToken !== token) return;
        Object.assign(this.#properties, { form, status });
        this.#scheduleUpdate();
        this.#update();
        if (errors) this.#dispatch("formwright-error", { errors });
      });
    }

    async submit(): Promise<boolean> {
      this.#update();
      return this.#view?.navigation.submit() ?? false;
    }

    reset(): void {
      this.store?.reset();
      this.#draft?.remove();
    }

    goToStep(id: string): void {
      this.store?.goToStep(id);
    }

    focusField(id: string): boolean {
      const steps = this.store?.getState().steps ?? [];
      const targets = steps.flatMap(({ fields, sections }) => {
        const visiblePaths = new Set(fields);
        const sectionTargets = sections.map((section) => [
          section.id,
          section.fields.find((path) => visiblePaths.has(path)),
        ]);
        return [...fields.map((path) => [path, path]), ...sectionTargets.filter(([, path]) => path)];
      });
      const [, path] =
        targets.find(([name]) => name === id) ??
        targets.find(([name]) => name?.toLowerCase() === id.toLowerCase()) ??
        [];
      if (path) this.#view?.revealField(path);
      return Boolean(path);
    }

    #dispatch<Name extends keyof FormElementEvents>(name: Name, detail: FormElementEvents[Name]): void {
      this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
    }

    #scheduleUpdate(): void {
      if (!this.#isUpdateScheduled) queueMicrotask(() => this.#update());
      this.#isUpdateScheduled = true;
    }

    #update(): void {
      if (!this.#isUpdateScheduled) return;
      this.#isUpdateScheduled = false;
      const {
        form,
        surface = config.surface,
        status = "ready",
        values,
        initialAnswers,
        messages,
        controls,
      } = this.#properties;
      if (!surface || (!form && status === "ready")) {
        this.#clear();
        return;
      }

      const previous = this.#applied;
      const storeInputs = [initialAnswers, this.getAttribute("draft-key")];
      const controlNames = Object.keys(controls ?? {});
      const viewInputs = [
        messages,
        controlNames,
        ...["compact", "readonly", "lang", "fullpage"].map((name) => this.getAttribute(name)),
      ];
      const isSameForm = previous?.status === status && isJsonEqual(previous.form, form);
      const isContinuation = isSameForm || previous?.status === "streaming" || (previous && status === "failed");
      const keepsStore =
        isContinuation &&
        previous?.surface === surface &&
        isJsonEqual(previous.storeInputs, storeInputs) &&
        this.#storeHasValues(previous.values, values);
      const keepsView = keepsStore && isJsonEqual(previous.viewInputs, viewInputs);
      this.#applied = { form, status, values, storeInputs, viewInputs, surface };
      this.#wasStreamed = status === "streaming" || Boolean(keepsStore && this.#wasStreamed);

      if (!keepsView) this.#view?.destroy();
      if (!keepsView || !isSameForm) this.#loadForm(surface, Boolean(keepsStore), Boolean(keepsView));
      const { validators, uploadHandler, notice } = this.#properties;
      this.#store!.setOptions({ validators, uploadHandler, readOnly: this.hasAttribute("readonly") });
      if (!keepsView) this.#createView();
      this.#view!.notice = notice;
      this.#view!.renderActions();
    }

    /** Returns whether each changed member of `values` is in the store already, as when a host echoes every edit. */
    #storeHasValues(previousValues: Answers = {}, values: Answers = {}): boolean {
      if (this.hasAttribute("readonly")) return isJsonEqual(previousValues, values);
      const store = this.#store!;
      return Object.keys({ ...previousValues, ...values }).every((id) => {
        const field = store.getField(id);
        const currentValues = [getOwn(previousValues, id), getOwn(store.getState().data, id)];
        if (field?.kind === "value") currentValues.push(field.value);
        return currentValues.some((value) => isJsonEqual(value, getOwn(values, id)));
      });
    }

    #clear(): void {
      this.#view?.destroy();
      this.#store?.cancelPending();
      this.#applied = this.#store = this.#view = this.#draft = undefined;
      this.shadowRoot!.replaceChildren();
    }

    #selectLocalizer(formLanguage: unknown): Localizer {
      const { messages } = this.#properties;
      const requestedTags = [this.lang, formLanguage, document.documentElement.lang, ...navigator.languages].flatMap(
        (tag) => parseLanguageTag(tag) ?? [],
      );
      const getLocale = (tag: string) => getOwn(config.locales, tag.split("-")[0]!);
      const builtInTag = requestedTags.find(getLocale) ?? Object.keys(config.locales)[0]!;
      // `messages` are in the language of `lang`, or else in the document's if that one is not built in.
      const documentTag = parseLanguageTag(document.documentElement.lang);
      const messagesTag = parseLanguageTag(this.lang) ?? (documentTag && !getLocale(documentTag) && documentTag);
      const language = (messages && messagesTag) || builtInTag;
      return new Localizer(language, { ...getLocale(builtInTag), ...messages });
    }

    #loadForm(surface: ElementSurface, keepsStore: boolean, keepsView: boolean): void {
      let { form: source = { fields: [] }, status = "ready" } = this.#properties;
      const result = status === "ready" ? surface.validateForm?.(source as never) : undefined;
      if (result) [source, status] = result.success ? [result.form!, status] : [{ fields: [] }, "failed"];
      if (!keepsView) this.#localizer = this.#selectLocalizer((source as Form).language);
      // A streamed form stays on one page, because dividing it at the end would move the field that has the focus.
      const isSinglePage = this.#wasStreamed || this.hasAttribute("compact");
      const form = addRespondentFields(
        { ...(source as Form), ...(isSinglePage && { presentation: "page" }) },
        this.#localizer,
      );
      if (keepsStore) this.#store!.setForm(form, status);
      else this.#createStore(surface, form, status);
      if (status === "ready") this.#draft?.load(!keepsStore);
      if (result?.success === false)
        queueMicrotask(() => this.#dispatch("formwright-error", { errors: result.errors }));
    }

    #createStore(surface: ElementSurface, form: Form, status: FormStatus): void {
      const { values, initialAnswers, maxUploadBytes } = this.#properties;
      const draftKey = this.getAttribute("draft-key");
      const isReadOnly = this.hasAttribute("readonly");
      this.#store?.cancelPending();
      this.#store = createFormStore({
        surface: extendSurface(surface),
        form,
        status,
        initialValues: values,
        // In the answered state, a missing answer was left blank, so no default may stand in for it.
        initialAnswers: initialAnswers ? { ...initialAnswers, ...values } : isReadOnly ? values : undefined,
        maxUploadBytes,
        getImpliedValue,
        planSteps: (plannedForm, questions) => planScreens(plannedForm, questions, this.#localizer),
        onValueChange: (path, value, data) => {
          this.#view?.navigation.endGuard();
          this.#view?.renderActions();
          this.#draft?.save();
          this.#dispatch("formwright-change", { path, value, data });
        },
        onSubmit: (data) => this.#dispatchSubmit(data),
      });
      this.#draft = draftKey && !isReadOnly ? new DraftSync(draftKey, this.#store) : undefined;
    }

    async #dispatchSubmit(data: Answers): Promise<SubmitResult> {
      const draft = this.#draft;
      const results: Promise<SubmitResult>[] = [];
      this.#dispatch("formwright-submit", {
        data,
        respondent: readRespondent(this.#store!),
        waitUntil: (result) => void results.push(result),
      });
      const outcomes = await Promise.all(results).catch((error): SubmitResult[] => {
        console.error(error);
        return [{ message: this.#localizer.formatMessage("submit.failed") }];
      });
      const rejection = outcomes.find((result) => result && (result.errors?.length || result.message !== undefined));
      if (!rejection) draft?.remove();
      return rejection;
    }

    #createView(): void {
      const properties = this.#properties;
      const isFirstView = !this.#view;
      this.#view = new FormView({
        store: this.#store!,
        localizer: this.#localizer,
        host: this,
        controls: properties.controls,
        maxUploadBytes: properties.maxUploadBytes,
        parseHtml: config.parseHtml,
        isReadOnly: this.hasAttribute("readonly"),
        isFullPage: this.hasAttribute("fullpage"),
        onScreenChange: (id, index) => {
          this.#draft?.save();
          this.#dispatch("formwright-step", { id, index });
        },
      });
      this.shadowRoot!.replaceChildren(this.#view.element);
      if (isFirstView && this.autofocus) this.#view.focusScreen();
    }
  };
}
