// Generated from typescript/src by `node typescript/build.mjs`. Do not edit.

// typescript/src/store/values.ts
var isAnswered = (value) => value != null && value !== "" && !(Array.isArray(value) && !value.length);
var getOwn = (object, key) => object && Object.hasOwn(object, key) ? object[key] : void 0;
var isObject = (value) => typeof value === "object" && value !== null;
function isJsonEqual(left, right) {
  if (left === right) return true;
  if (!isObject(left) || !isObject(right) || Array.isArray(left) !== Array.isArray(right)) return false;
  const keys = Object.keys(left);
  return keys.length === Object.keys(right).length && keys.every((key) => isJsonEqual(left[key], getOwn(right, key)));
}
var reuseIfEqual = (previous, next) => isJsonEqual(previous, next) ? previous : next;
function reuseIfShallowEqual(previous, next) {
  if (!previous) return next;
  for (const key in next) if (previous[key] !== next[key]) return next;
  return previous;
}

// typescript/src/store/field-tree.ts
var isEntry = (node) => node.parent?.kind === "list";
var getSubtree = (node) => [node, ...node.children.flatMap(getSubtree)];
var getLineage = (node) => node ? [node, ...getLineage(node.parent)] : [];
function readAnswers(nodes) {
  const answers = /* @__PURE__ */ Object.create(null);
  for (const node of nodes) {
    const value = node.isLocked ? void 0 : readValue(node);
    if (isAnswered(value)) answers[node.field.id] = value;
  }
  return answers;
}
function readValue(node) {
  if (node.kind === "list") return node.children.map(readValue);
  if (node.kind !== "group") return node.value;
  const answers = { ...readAnswers(node.children) };
  return isEntry(node) || Object.keys(answers).length ? answers : void 0;
}
var FieldTree = class {
  roots = [];
  nodes = /* @__PURE__ */ new Map();
  #lastKey = 0;
  #options;
  constructor(options) {
    this.#options = options;
  }
  /** Replaces the top-level fields, keeping the state of those whose id and type are unchanged. Returns the new nodes. */
  setFields(fields, questions) {
    const { initialValues, initialAnswers } = this.#options;
    const previousRoots = new Map(this.roots.map((node) => [node.field.id, node]));
    const createdRoots = [];
    this.roots = fields.map((field) => {
      const previous = previousRoots.get(field.id);
      if (previous && isJsonEqual(previous.field, field)) return previous;
      const isEdited = previous?.isEdited && previous.field.type === field.type;
      const initialValue = initialAnswers ? getOwn(initialAnswers, field.id) ?? null : getOwn(initialValues, field.id);
      const node = this.#createNode(
        field,
        questions.get(field.id),
        isEdited ? readValue(previous) ?? null : initialValue
      );
      if (isEdited) for (const descendant of getSubtree(node)) descendant.isEdited = true;
      createdRoots.push(node);
      return node;
    });
    this.indexPaths();
    return createdRoots.flatMap(getSubtree);
  }
  /** Sets the value of `node`, or recreates its descendants from `value`. */
  assignValue(node, value) {
    const { field, question, kind } = node;
    if (kind === "value") node.value = value ?? void 0;
    else if (kind === "group") {
      node.children = (field.fields ?? []).map((child) => {
        const childValue = value === void 0 ? value : getOwn(isObject(value) ? value : {}, child.id) ?? null;
        return this.#createNode(child, question?.children?.get(child.id), childValue, node);
      });
    } else if (kind === "list") {
      const initialCount = value === void 0 && question?.required ? question.answer.minItems || 1 : 0;
      const entries = Array.isArray(value) ? value : Array.from({ length: initialCount });
      node.children = entries.map((entry) => this.createEntry(node, entry));
    }
  }
  createEntry(list, value) {
    const entry = this.#allocateNode("group", list.field, list.question, list);
    this.assignValue(entry, value);
    return entry;
  }
  /** Recomputes every path. Call it after adding or removing nodes. */
  indexPaths() {
    this.nodes = /* @__PURE__ */ new Map();
    const visitNode = (node, path) => {
      this.nodes.set(path, node);
      node.path = path;
      const childPaths = node.children.map(
        (child, index) => visitNode(child, node.kind === "list" ? `${path}[${index}]` : `${path}.${child.field.id}`)
      );
      if (!isJsonEqual(node.childPaths, childPaths)) node.childPaths = childPaths;
      return path;
    };
    for (const node of this.roots) visitNode(node, node.field.id);
  }
  /** Returns the node at `path`, or else the one whose answer contains `path`. */
  findClosestNode(path) {
    const parentLength = Math.max(path.lastIndexOf("."), path.lastIndexOf("["));
    return this.nodes.get(path) ?? (parentLength > 0 ? this.findClosestNode(path.slice(0, parentLength)) : void 0);
  }
  #allocateNode(kind, field, question, parent) {
    const isLocked = Boolean(question?.locked || parent?.isLocked);
    return { key: ++this.#lastKey, kind, field, question, parent, children: [], path: "", childPaths: [], isLocked };
  }
  #createNode(field, question, value, parent) {
    if (!question) return this.#allocateNode("content", field, question, parent);
    const { type, multiple } = question.answer;
    const node = this.#allocateNode(type !== "group" ? "value" : multiple ? "list" : "group", field, question, parent);
    const isInOptionalGroup = parent && !isEntry(parent) && !parent.question?.required;
    const impliedValue = node.isLocked || isInOptionalGroup ? void 0 : this.#options.getImpliedValue?.(field, question);
    this.assignValue(node, value === void 0 || question.locked ? question.default ?? impliedValue : value);
    return node;
  }
};

// typescript/src/store/async-validators.ts
var DEFAULT_DEBOUNCE_MS = 300;
function cancelValidator(node) {
  node.validatorRun?.controller.abort();
  node.validatorRun = void 0;
}
function startValidator(node, trigger, validators, getData, onSettled) {
  const validator = getOwn(validators, node.path.replace(/\[\d+\]/g, ""));
  if (!validator || node.validatorRun?.promise) return;
  const config = typeof validator === "function" ? { validate: validator } : validator;
  if (trigger === "change" && config.mode !== "onChange") return;
  if (trigger === "blur" && config.mode === "onSubmit") return;
  cancelValidator(node);
  const run = { controller: new AbortController(), isPending: true };
  const { signal } = run.controller;
  node.validatorRun = run;
  async function validateNode() {
    const { path, field } = node;
    try {
      const message = await config.validate(readValue(node), { path, field, data: getData(), signal });
      if (message) run.error = { path, code: "async-validator", message };
    } catch (error) {
      if (!signal.aborted) console.error(error);
      run.error = { path, code: "async-validator-failed", message: "This could not be checked. Please try again." };
    }
    run.isPending = false;
    if (!signal.aborted) onSettled();
  }
  function startRun() {
    if (signal.aborted) return;
    run.promise = new Promise((resolve) => {
      signal.onabort = () => resolve();
      validateNode().then(resolve);
    });
  }
  if (trigger === "change") setTimeout(startRun, config.debounceMs ?? DEFAULT_DEBOUNCE_MS);
  else startRun();
}

// typescript/src/store/drafts.ts
var containsSecret = (question) => Boolean(question?.secret) || [...question?.children?.values() ?? []].some(containsSecret);
var selectDraftNodes = (nodes) => nodes.flatMap((node) => {
  if (node.kind === "group") return selectDraftNodes(node.children);
  return node.question && !node.isLocked && !containsSecret(node.question) ? node : [];
});
var readDraftAnswers = (roots) => selectDraftNodes(roots.filter((node) => node.isEdited)).filter((node) => node.isEdited).map((node) => [node.path, readValue(node) ?? null]);

// typescript/src/store/steps.ts
function groupComments(fields) {
  const comments = new Map(fields.filter((field) => !field.commentOn).map((field) => [field.id, []]));
  const groups = /* @__PURE__ */ new Map();
  for (const { id, commentOn = "" } of fields) {
    if (comments.has(commentOn)) comments.get(commentOn)?.push(id);
    else groups.set(id, comments.get(id) ?? []);
  }
  return groups;
}
function planSections(form) {
  const comments = groupComments(form.fields);
  const sections = form.sections ?? form.fields.map(({ id }) => ({ id, fieldIds: [id] }));
  return sections.map(({ fieldIds, ...section }) => ({
    ...section,
    fields: fieldIds.flatMap((id) => comments.has(id) ? [id, ...comments.get(id)] : [])
  }));
}
function planSteps(form) {
  const sections = planSections(form);
  if (form.presentation === "page") return [{ id: "", sections }];
  return sections.map((section) => ({ id: section.id, sections: [section] }));
}
function selectVisibleSteps(stepPlans, visible) {
  const steps = stepPlans.map((plan) => ({
    ...plan,
    fields: plan.sections.flatMap((section) => section.fields).filter((path) => visible.has(path))
  }));
  const visibleSteps = steps.filter((step) => step.fields.length || !step.sections.length);
  return visibleSteps.length ? visibleSteps : [steps[0] ?? { id: "", sections: [], fields: [] }];
}

// typescript/src/store/form-model.ts
var FormModel = class {
  tree;
  options;
  prepared;
  evaluation;
  /** The first error of each node, from the generated validator. */
  syncErrors = /* @__PURE__ */ new Map();
  /** The node that each running upload belongs to. */
  uploads = /* @__PURE__ */ new Map();
  submission = {
    isSubmitting: false,
    isSubmitted: false
  };
  stepId;
  #stepPlans = [];
  #cache = /* @__PURE__ */ new Map();
  #layout;
  #state;
  constructor(options) {
    this.options = options;
    this.tree = new FieldTree(options);
    this.loadForm(options.form);
  }
  loadForm(form) {
    const { surface, maxUploadBytes } = this.options;
    this.prepared = surface.prepareForm(form, { maxUploadBytes });
    this.options.form = form;
    this.#stepPlans = (this.options.planSteps ?? planSteps)(form, this.prepared.questions);
    this.#cache = /* @__PURE__ */ new Map();
    const createdNodes = this.tree.setFields(form.fields, this.prepared.questions);
    this.evaluateAnswers(true);
    this.#revealInvalidValues(createdNodes);
  }
  /** Displays the errors of prefilled values. Consent that is not given yet is no such error. */
  #revealInvalidValues(nodes) {
    for (const node of nodes) {
      const code = this.syncErrors.get(node)?.code;
      if (code && code !== "must-be-true" && isAnswered(readValue(node))) node.isTouched = true;
    }
  }
  evaluateAnswers(isNewForm = false) {
    const { tree } = this;
    const previousVisible = this.evaluation?.visible;
    this.evaluation = this.prepared.evaluate(readAnswers(tree.roots), this.#cache);
    const { visible, errors } = this.evaluation;
    this.syncErrors = /* @__PURE__ */ new Map();
    for (const error of errors) {
      const node = tree.findClosestNode(error.path);
      if (node && !this.syncErrors.has(node)) this.syncErrors.set(node, error);
    }
    if (!isNewForm && tree.roots.every(({ path }) => visible.has(path) === previousVisible.has(path))) return;
    const fields = tree.roots.map((node) => node.path);
    this.#layout = {
      fields: reuseIfEqual(this.#layout?.fields, fields),
      visibleFields: reuseIfEqual(
        this.#layout?.visibleFields,
        fields.filter((path) => visible.has(path))
      ),
      steps: reuseIfEqual(this.#layout?.steps, selectVisibleSteps(this.#stepPlans, visible))
    };
  }
  isVisible(node) {
    return this.evaluation.visible.has(isEntry(node) ? node.parent.path : node.path);
  }
  /** Returns the error that prevents a submit. */
  getBlockingError(node) {
    const error = this.syncErrors.get(node) ?? node.validatorRun?.error;
    return error && this.isVisible(node) ? error : void 0;
  }
  getDisplayedError(node) {
    if (node.externalError && this.isVisible(node)) return node.externalError;
    return node.isTouched || node.validatorRun ? this.getBlockingError(node) : void 0;
  }
  getFieldState(node) {
    const { snapshot } = node;
    const { options } = this;
    const error = this.getDisplayedError(node);
    const isFieldDisabled = node.isLocked && getLineage(node).some(({ field }) => field.disabled);
    node.snapshot = reuseIfShallowEqual(snapshot, {
      path: node.path,
      key: node.key,
      field: node.field,
      question: node.question,
      kind: node.kind,
      children: node.childPaths,
      value: node.value,
      visible: this.isVisible(node),
      touched: Boolean(node.isTouched),
      readOnly: Boolean(options.readOnly) || node.isLocked && !isFieldDisabled,
      disabled: Boolean(options.disabled) || isFieldDisabled,
      isValid: !error && !this.getBlockingError(node),
      isValidating: Boolean(node.validatorRun?.isPending),
      isUploading: this.uploads.size > 0 && [...this.uploads.values()].includes(node),
      error: error && reuseIfEqual(snapshot?.error, error)
    });
    return node.snapshot;
  }
  computeState() {
    const previous = this.#state;
    const nodes = [...this.tree.nodes.values()];
    const errors = nodes.filter((node) => this.getDisplayedError(node)).map((node) => this.getDisplayedError(node));
    this.#state = reuseIfShallowEqual(previous, {
      form: this.options.form,
      status: this.options.status ?? "ready",
      ...this.#layout,
      stepIndex: this.#findStepIndex(),
      data: reuseIfEqual(previous?.data, this.evaluation.data),
      errors: reuseIfEqual(previous?.errors, errors),
      isValid: !this.evaluation.errors.length && !nodes.some((node) => this.getBlockingError(node)),
      isDirty: nodes.some((node) => node.isEdited),
      isValidating: nodes.some((node) => node.validatorRun?.isPending),
      submitError: void 0,
      ...this.submission
    });
    return this.#state;
  }
  /** If the current step has become hidden, returns the index of the closest visible step before it. */
  #findStepIndex() {
    const { steps } = this.#layout;
    const index = steps.findIndex((step) => step.id === this.stepId);
    if (index >= 0) return index;
    const planIndex = this.#stepPlans.findIndex((plan) => plan.id === this.stepId);
    const earlierIds = new Set(this.#stepPlans.slice(0, planIndex + 1).map((plan) => plan.id));
    return Math.max(
      steps.findLastIndex((step) => earlierIds.has(step.id)),
      0
    );
  }
};

// typescript/src/store/uploads.ts
var BASE64_CHUNK_BYTES = 3 * 2 ** 12;
var describeFile = ({ name, type, size }) => ({
  name,
  mime: type.split(";")[0] || "application/octet-stream",
  size
});
function toFileValue(file, storedFile) {
  if (storedFile?.kind === "inline") return storedFile;
  const description = describeFile(file);
  const { url, name = description.name, mime = description.mime, size = description.size } = storedFile ?? {};
  if (typeof url !== "string") throw new TypeError(`uploadHandler must resolve to {url}; url is ${url}.`);
  return { kind: "remote", name, mime, size, url };
}
function describeUploadFailure(cause) {
  const { isForRespondent, code = "upload-failed", message } = Object(cause);
  if (isForRespondent) return { code, message };
  console.error(cause);
  return { code: "upload-failed", message: "The upload failed. Please try again." };
}
async function readInlineFile(file) {
  const description = describeFile(file);
  const bytes = new Uint8Array(await file.arrayBuffer());
  let dataUrl = `data:${description.mime};base64,`;
  for (let start = 0; start < bytes.length; start += BASE64_CHUNK_BYTES) {
    dataUrl += btoa(String.fromCharCode(...bytes.subarray(start, start + BASE64_CHUNK_BYTES)));
  }
  return { kind: "inline", ...description, dataUrl };
}

// typescript/src/store/form-store.ts
function createFormStore(initialOptions) {
  const options = { ...initialOptions };
  const model = new FormModel(options);
  const { tree, uploads } = model;
  const listeners = /* @__PURE__ */ new Set();
  const pendingUploads = /* @__PURE__ */ new Map();
  let state = model.computeState();
  function publishState() {
    state = model.computeState();
    for (const listener of [...listeners]) listener();
  }
  function subscribe(listener) {
    listeners.add(listener);
    return () => listeners.delete(listener);
  }
  function getField(path) {
    const node = tree.nodes.get(path);
    return node && model.getFieldState(node);
  }
  function getNode(path) {
    const node = tree.nodes.get(path);
    if (!node) throw new RangeError(`The form has no field at path ${JSON.stringify(path)}.`);
    return node;
  }
  function runValidator(node, trigger) {
    if (!options.validators || node.isLocked || isEntry(node) || model.syncErrors.has(node)) return;
    if (model.isVisible(node) && isAnswered(readValue(node))) {
      startValidator(node, trigger, options.validators, () => model.evaluation.data, publishState);
    }
  }
  function markEdited(nodes) {
    for (const node of nodes) {
      node.isEdited = true;
      cancelValidator(node);
      if (![...pendingUploads.values()].includes(node)) node.externalError = void 0;
    }
  }
  function editNode(node, applyEdit) {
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
  function assignValue(node, value) {
    node.children.flatMap(getSubtree).forEach(cancelValidator);
    tree.assignValue(node, value ?? null);
    markEdited(getSubtree(node));
  }
  function setValue(path, value) {
    const node = getNode(path);
    editNode(node, () => assignValue(node, value));
  }
  async function transferFile(node, file, { answer, signal, onProgress }) {
    const { path, field } = node;
    const controller = new AbortController();
    signal?.addEventListener("abort", () => controller.abort());
    const constraints = { ...answer ?? node.question.answer, multiple: false };
    const limit = Math.min(constraints.maxBytes ?? Infinity, options.maxUploadBytes ?? Infinity);
    const candidate = { kind: "remote", ...describeFile(file), url: "https://example.com/" };
    let error = model.prepared.validateValue({ ...constraints, maxBytes: limit }, candidate);
    try {
      if (!error) {
        uploads.set(controller, node);
        publishState();
        const context = { path, field, signal: controller.signal, onProgress: onProgress ?? (() => {
        }) };
        const value = await (options.uploadHandler ?? readInlineFile)(file, context);
        return controller.signal.aborted ? void 0 : toFileValue(file, value);
      }
    } catch (cause) {
      if (!controller.signal.aborted) error = describeUploadFailure(cause);
    } finally {
      uploads.delete(controller);
    }
    if (!controller.signal.aborted) {
      node.externalError = { ...error, path: node.path, parameters: { limit, fileName: file.name } };
    }
    return void 0;
  }
  async function trackUpload(node, startTransfer) {
    if (![...pendingUploads.values()].includes(node)) node.externalError = void 0;
    const transfer = startTransfer();
    pendingUploads.set(transfer, node);
    try {
      await transfer;
    } finally {
      pendingUploads.delete(transfer);
      publishState();
    }
  }
  async function validate(paths, { silent = false } = {}) {
    const selectNodes = () => (paths?.flatMap((path) => tree.nodes.get(path) ?? []) ?? tree.roots).flatMap(getSubtree);
    const uploadNodes = /* @__PURE__ */ new Set();
    for (const node of selectNodes()) {
      if (node.validatorRun?.error?.code === "async-validator-failed") cancelValidator(node);
    }
    for (; ; ) {
      const nodes = new Set(selectNodes());
      const promises = [];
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
      const error = uploadNodes.has(node) && node.externalError || model.getBlockingError(node);
      if (error && !silent) node.isTouched = true;
      return error ?? [];
    });
    publishState();
    return paths ? errors : [...errors, ...model.evaluation.errors.filter(({ path }) => !tree.findClosestNode(path))];
  }
  function attachErrors(errors) {
    let formMessage;
    for (const node of tree.nodes.values()) node.externalError = void 0;
    for (const error of errors) {
      const node = getLineage(tree.findClosestNode(error.path)).find((ancestor) => model.isVisible(ancestor));
      if (node) node.externalError ??= error;
      else formMessage ??= error.message;
    }
    return formMessage;
  }
  function setSubmission(submission) {
    model.submission = { isSubmitting: false, isSubmitted: false, ...submission };
    publishState();
  }
  async function submit() {
    if (state.status !== "ready" || state.isSubmitting || options.readOnly || options.disabled) return false;
    setSubmission({ isSubmitting: true });
    const errors = await validate();
    if (errors.length || state.status !== "ready") {
      setSubmission({ submitError: errors.find(({ path }) => !tree.findClosestNode(path))?.message });
      if (errors.length) options.onError?.(errors);
      return false;
    }
    let rejection;
    try {
      rejection = await options.onSubmit?.(state.data);
    } catch (error) {
      console.error(error);
      rejection = { message: "The answers were not sent. Please try again." };
    }
    const { errors: serverErrors, message } = rejection || {};
    const formMessage = attachErrors(serverErrors ?? []);
    const isSubmitted = !serverErrors?.length && message === void 0;
    setSubmission({ isSubmitted, submitError: message ?? formMessage });
    return isSubmitted;
  }
  function goToStep(id) {
    model.stepId = id;
    publishState();
  }
  function moveByOffset(offset) {
    const step = state.steps[state.stepIndex + offset];
    if (step) goToStep(step.id);
    return Boolean(step);
  }
  function cancelPending() {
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
      const { id, fields } = state.steps[state.stepIndex];
      const errors = await validate(fields);
      return !errors.length && state.steps[state.stepIndex]?.id === id && moveByOffset(1);
    },
    submit,
    reset() {
      cancelPending();
      tree.roots = [];
      model.stepId = void 0;
      model.loadForm(options.form);
      setSubmission({});
    },
    cancelPending,
    getDraft: () => ({ answers: readDraftAnswers(tree.roots), step: model.stepId }),
    restoreDraft({ answers, step }) {
      const values = new Map(answers);
      const changedNodes = selectDraftNodes(tree.roots).filter(
        (node) => values.has(node.path) && !isJsonEqual(values.get(node.path) ?? null, readValue(node) ?? null)
      );
      for (const node of changedNodes) {
        assignValue(node, values.get(node.path));
        markEdited(getLineage(node));
      }
      tree.indexPaths();
      model.stepId = step ?? model.stepId;
      model.evaluateAnswers();
      publishState();
    }
  };
}

// typescript/src/store/numbers.ts
var DIGIT = /\p{Nd}/u;
var SYMBOLS = { "\u2212": "-", "\uFF0D": "-", "\uFF0B": "+", "\uFF0E": ".", "\uFF0C": ",", "\u2019": "'", "\u066C": " " };
function toAsciiDigit(digit) {
  let offset = 0;
  while (DIGIT.test(String.fromCodePoint(digit.codePointAt(0) - offset - 1))) offset++;
  return String(offset % 10);
}
var normalizeText = (text) => text.replace(
  /\P{ASCII}|\s/gu,
  (character) => DIGIT.test(character) ? toAsciiDigit(character) : /\s/.test(character) ? " " : SYMBOLS[character] ?? character
);
function getSeparators(locale) {
  const parts = new Intl.NumberFormat(locale, { numberingSystem: "latn" }).formatToParts(12345675e-1);
  const findSeparator = (type) => normalizeText(parts.find((part) => part.type === type)?.value ?? " ");
  return [findSeparator("decimal"), findSeparator("group")];
}
function parseWithSeparators(text, [decimal, group]) {
  const grouped = `[1-9]\\d{0,2}([${group} ]\\d{2,3})*[${group} ]\\d{3}`;
  if (!new RegExp(`^[+-]?(${grouped}|\\d*)([${decimal}\u066B]\\d*)?(e[+-]?\\d+)?$`, "i").test(text)) return void 0;
  const digits = text.replaceAll(group, "").replaceAll(" ", "").replace(/[,٫]/, ".");
  const number = Number(digits);
  if (!digits || !Number.isFinite(number)) return void 0;
  return /^[+-]?\d+$/.test(digits) && !Number.isSafeInteger(number) ? BigInt(digits) : number;
}
function parseNumber(text, locales = [void 0]) {
  const normalizedText = normalizeText(text).trim();
  const conventions = [[".", " "], ...locales.map(getSeparators)];
  return [...new Set(conventions.flatMap((separators) => parseWithSeparators(normalizedText, separators) ?? []))];
}
export {
  createFormStore,
  getOwn,
  groupComments,
  isAnswered,
  isJsonEqual,
  isObject,
  parseNumber,
  planSections,
  planSteps,
  readInlineFile
};
