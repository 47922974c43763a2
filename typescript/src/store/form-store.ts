// Applies a respondent's actions to a form, and notifies subscribers of the changes.

import { cancelValidator, startValidator } from "./async-validators.js";
import { readDraftAnswers, selectDraftNodes } from "./drafts.js";
import { type FieldNode, getLineage, getSubtree, isEntry, readValue } from "./field-tree.js";
import { FormModel } from "./form-model.js";
import type {
  Answer,
  Draft,
  Field,
  FieldError,
  FieldState,
  FileValue,
  Form,
  FormState,
  FormStatus,
  StoreOptions,
  SubmitResult,
  UploadContext,
} from "./types.js";
import { describeFile, describeUploadFailure, readInlineFile, toFileValue } from "./uploads.js";
import { isAnswered, isJsonEqual } from "./values.js";

export interface FormStore<T extends Field = Field> {
  getState(): FormState<T>;
  getField(path: string): FieldState<T> | undefined;
  subscribe(listener: () => void): () => void;
  /** Calls `listener` only when `getField(path)` has changed. */
  subscribeField(path: string, listener: () => void): () => void;
  /** Replaces callbacks, validators, `readOnly` or `disabled`. */
  setOptions(options: Partial<Omit<StoreOptions, "form" | "surface">>): void;
  /** Keeps the state of each field whose id and type are unchanged. */
  setForm(form: Form, status?: FormStatus): void;
  /** A group takes an object, and a repeated group a list. `undefined` clears the answer. */
  setValue(path: string, value: unknown): void;
  /** Displays the field's error, and starts its async validator. */
  touchField(path: string): void;
  addEntry(path: string): void;
  removeEntry(path: string, index: number): void;
  /** Uploads `files` and adds them to the field's answer. */
  attachFiles(path: string, files: Iterable<File>): Promise<void>;
  /** Uploads `file`, and leaves it to `onUploaded` to change the answer. A failure becomes the field's error. */
  uploadFile(path: string, file: File, onUploaded: (value: FileValue) => void, options?: UploadOptions): Promise<void>;
  /** Displays errors that a server found. Each lasts until its answer changes. */
  setErrors(errors: readonly FieldError[]): void;
  /** Waits for uploads and validators, then displays and returns the errors under `paths`, or of the whole form. */
  validate(paths?: readonly string[], options?: { silent?: boolean }): Promise<FieldError[]>;
  goToStep(id: string): void;
  goBack(): void;
  /** Resolves to whether the current step was valid and has a successor. */
  goNext(): Promise<boolean>;
  /** Resolves to whether `onSubmit` accepted the answers. */
  submit(): Promise<boolean>;
  reset(): void;
  /** Aborts running validators and uploads. The store stays usable. */
  cancelPending(): void;
  getDraft(): Draft;
  restoreDraft(draft: Draft): void;
}

export interface UploadOptions extends Partial<Pick<UploadContext, "signal" | "onProgress">> {
  /** The constraints of the file, if it is one part of an array or object answer. */
  answer?: Answer;
}

export function createFormStore<T extends Field>(initialOptions: StoreOptions<T>): FormStore<T>;
export function createFormStore(initialOptions: StoreOptions): FormStore {
  const options = { ...initialOptions };
  const model = new FormModel(options);
  const { tree, uploads } = model;
  const listeners = new Set<() => void>();
  const pendingUploads = new Map<Promise<unknown>, FieldNode>();
  let state = model.computeState();

  function publishState(): void {
    state = model.computeState();
    for (const listener of [...listeners]) listener();
  }

  function subscribe(listener: () => void): () => void {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  function getField(path: string): FieldState | undefined {
    const node = tree.nodes.get(path);
    return node && model.getFieldState(node);
  }

  function getNode(path: string): FieldNode {
    const node = tree.nodes.get(path);
    if (!node) throw new RangeError(`The form has no field at path ${JSON.stringify(path)}.`);
    return node;
  }

  function runValidator(node: FieldNode, trigger: "change" | "blur" | "submit"): void {
    if (!options.validators || node.isLocked || isEntry(node) || model.syncErrors.has(node)) return;
    if (model.isVisible(node) && isAnswered(readValue(node))) {
      startValidator(node, trigger, options.validators, () => model.evaluation.data, publishState);
    }
  }

  function markEdited(nodes: FieldNode[]): void {
    for (const node of nodes) {
      node.isEdited = true;
      cancelValidator(node);
      // One file's rejection must outlast the arrival of the files that were chosen with it.
      if (![...pendingUploads.values()].includes(node)) node.externalError = undefined;
    }
  }

  function editNode(node: FieldNode, applyEdit: () => void): void {
    if (node.isLocked || options.readOnly || options.disabled) return;
    applyEdit();
    if (node.kind !== "value") tree.indexPaths();
    markEdited(getLineage(node));
    model.submission = { isSubmitting: state.isSubmitting, isSubmitted: false };
    model.evaluateAnswers();
    for (const ancestor of getLineage(node)) runValidator(ancestor, "change");
    publishState();
    options.onValueChange?.(node.path, readValue(node), state.data);
  }

  function assignValue(node: FieldNode, value: unknown): void {
    node.children.flatMap(getSubtree).forEach(cancelValidator);
    tree.assignValue(node, value ?? null);
    markEdited(getSubtree(node));
  }

  function setValue(path: string, value: unknown): void {
    const node = getNode(path);
    editNode(node, () => assignValue(node, value));
  }

  async function transferFile(node: FieldNode, file: File, { answer, signal, onProgress }: UploadOptions) {
    const { path, field } = node;
    const controller = new AbortController();
    signal?.addEventListener("abort", () => controller.abort());
    const constraints = { ...(answer ?? node.question!.answer), multiple: false };
    const limit = Math.min(constraints.maxBytes ?? Infinity, options.maxUploadBytes ?? Infinity);
    const candidate = { kind: "remote", ...describeFile(file), url: "https://example.com/" };
    let error = model.prepared.validateValue({ ...constraints, maxBytes: limit }, candidate);
    try {
      if (!error) {
        uploads.set(controller, node);
        publishState();
        const context = { path, field, signal: controller.signal, onProgress: onProgress ?? (() => {}) };
        const value = await (options.uploadHandler ?? readInlineFile)(file, context);
        return controller.signal.aborted ? undefined : toFileValue(file, value);
      }
    } catch (cause) {
      if (!controller.signal.aborted) error = describeUploadFailure(cause);
    } finally {
      uploads.delete(controller);
    }
    if (!controller.signal.aborted) {
      node.externalError = { ...error!, path: node.path, parameters: { limit, fileName: file.name } };
    }
    return undefined;
  }

  /** `validate` waits for `transfer`, which includes storing the file in the answer. */
  async function trackUpload(node: FieldNode, startTransfer: () => Promise<void>): Promise<void> {
    if (![...pendingUploads.values()].includes(node)) node.externalError = undefined;
    const transfer = startTransfer();
    pendingUploads.set(transfer, node);
    try {
      await transfer;
    } finally {
      pendingUploads.delete(transfer);
      publishState();
    }
  }

  async function validate(paths?: readonly string[], { silent = false } = {}): Promise<FieldError[]> {
    const selectNodes = () => (paths?.flatMap((path) => tree.nodes.get(path) ?? []) ?? tree.roots).flatMap(getSubtree);
    const uploadNodes = new Set<FieldNode>();
    for (const node of selectNodes()) {
      if (node.validatorRun?.error?.code === "async-validator-failed") cancelValidator(node);
    }
    // An answer can change during each wait, which starts another validator or upload.
    for (;;) {
      const nodes = new Set(selectNodes());
      const promises: unknown[] = [];
      for (const [transfer, node] of pendingUploads) {
        if (!nodes.has(node)) continue;
        uploadNodes.add(node);
        promises.push(transfer);
      }
      for (const node of nodes) {
        runValidator(node, paths ? "blur" : "submit");
        if (node.validatorRun?.isPending && node.validatorRun.promise) promises.push(node.validatorRun.promise);
      }
      if (!promises.length) break;
      publishState();
      await Promise.all(promises);
    }
    const errors = selectNodes().flatMap((node) => {
      const error = (uploadNodes.has(node) && node.externalError) || model.getBlockingError(node);
      if (error && !silent) node.isTouched = true;
      return error ?? [];
    });
    publishState();
    return paths ? errors : [...errors, ...model.evaluation.errors.filter(({ path }) => !tree.findClosestNode(path))];
  }

  /** Attaches each error to its node, and returns the message of the first that has no visible node. */
  function attachErrors(errors: readonly FieldError[]): string | undefined {
    let formMessage: string | undefined;
    for (const node of tree.nodes.values()) node.externalError = undefined;
    for (const error of errors) {
      const node = getLineage(tree.findClosestNode(error.path)).find((ancestor) => model.isVisible(ancestor));
      if (node) node.externalError ??= error;
      else formMessage ??= error.message;
    }
    return formMessage;
  }

  function setSubmission(submission: Partial<FormModel["submission"]>): void {
    model.submission = { isSubmitting: false, isSubmitted: false, ...submission };
    publishState();
  }

  async function submit(): Promise<boolean> {
    if (state.status !== "ready" || state.isSubmitting || options.readOnly || options.disabled) return false;
    setSubmission({ isSubmitting: true });
    const errors = await validate();
    if (errors.length || state.status !== "ready") {
      setSubmission({ submitError: errors.find(({ path }) => !tree.findClosestNode(path))?.message });
      if (errors.length) options.onError?.(errors);
      return false;
    }
    let rejection: SubmitResult;
    try {
      rejection = await options.onSubmit?.(state.data);
    } catch (error) {
      console.error(error);
      rejection = { message: "The answers were not sent. Please try again." };
    }
    const { errors: serverErrors, message } = rejection || {};
    const formMessage = attachErrors(serverErrors ?? []);
    const isSubmitted = !serverErrors?.length && message === undefined;
    setSubmission({ isSubmitted, submitError: message ?? formMessage });
    return isSubmitted;
  }

  function goToStep(id: string): void {
    model.stepId = id;
    publishState();
  }

  function moveByOffset(offset: number): boolean {
    const step = state.steps[state.stepIndex + offset];
    if (step) goToStep(step.id);
    return Boolean(step);
  }

  function cancelPending(): void {
    for (const controller of uploads.keys()) controller.abort();
    for (const node of tree.nodes.values()) if (node.validatorRun?.isPending) cancelValidator(node);
    publishState();
  }

  return {
    getState: () => state,
    getField,
    subscribe,
    subscribeField(path, listener) {
      let snapshot = getField(path);
      return subscribe(() => {
        const previous = snapshot;
        snapshot = getField(path);
        if (snapshot !== previous) listener();
      });
    },
    setOptions(changes) {
      const getFlags = () => [options.readOnly, options.disabled, options.status].join();
      const previousFlags = getFlags();
      Object.assign(options, changes);
      if (getFlags() !== previousFlags) publishState();
    },
    setForm(form, status = "ready") {
      if (form !== options.form) model.loadForm(form);
      options.status = status;
      publishState();
    },
    setValue,
    touchField(path) {
      const node = tree.nodes.get(path);
      if (!node) return;
      node.isTouched = true;
      runValidator(node, "blur");
      publishState();
    },
    addEntry(path) {
      const list = getNode(path);
      editNode(list, () => list.children.push(tree.createEntry(list)));
    },
    removeEntry(path, index) {
      const list = getNode(path);
      editNode(list, () => list.children.splice(index, 1).flatMap(getSubtree).forEach(cancelValidator));
    },
    attachFiles(path, files) {
      const node = getNode(path);
      return trackUpload(node, async () => {
        const results = await Promise.all([...files].map((file) => transferFile(node, file, {})));
        const values = results.filter(Boolean);
        if (!values.length || tree.nodes.get(node.path) !== node) return;
        setValue(node.path, node.question?.answer.multiple ? [node.value ?? [], values].flat() : values.at(-1));
      });
    },
    uploadFile(path, file, onUploaded, uploadOptions = {}) {
      const node = getNode(path);
      return trackUpload(node, async () => {
        const value = await transferFile(node, file, uploadOptions);
        if (value && tree.nodes.get(node.path) === node) onUploaded(value);
      });
    },
    setErrors: (errors) => setSubmission({ isSubmitting: state.isSubmitting, submitError: attachErrors(errors) }),
    validate,
    goToStep,
    goBack: () => void moveByOffset(-1),
    async goNext() {
      const { id, fields } = state.steps[state.stepIndex]!;
      const errors = await validate(fields);
      return !errors.length && state.steps[state.stepIndex]?.id === id && moveByOffset(1);
    },
    submit,
    reset() {
      cancelPending();
      tree.roots = [];
      model.stepId = undefined;
      model.loadForm(options.form);
      setSubmission({});
    },
    cancelPending,
    getDraft: () => ({ answers: readDraftAnswers(tree.roots), step: model.stepId }),
    restoreDraft({ answers, step }) {
      const values = new Map(answers);
      const changedNodes = selectDraftNodes(tree.roots).filter(
        (node) => values.has(node.path) && !isJsonEqual(values.get(node.path) ?? null, readValue(node) ?? null),
      );
      for (const node of changedNodes) {
        assignValue(node, values.get(node.path));
        markEdited(getLineage(node));
      }
      tree.indexPaths();
      model.stepId = step ?? model.stepId;
      model.evaluateAnswers();
      publishState();
    },
  };
}
