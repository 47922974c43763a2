// Evaluates a tree of answers with the generated validator, and derives the snapshots that renderers read.

import { type FieldNode, FieldTree, getLineage, isEntry, readAnswers, readValue } from "./field-tree.js";
import { planSteps, selectVisibleSteps } from "./steps.js";
import type {
  Evaluation,
  FieldError,
  FieldState,
  Form,
  FormState,
  PreparedForm,
  StepPlan,
  StoreOptions,
} from "./types.js";
import { isAnswered, reuseIfEqual, reuseIfShallowEqual } from "./values.js";

export class FormModel {
  readonly tree: FieldTree;
  readonly options: StoreOptions;
  prepared!: PreparedForm;
  evaluation!: Evaluation;
  /** The first error of each node, from the generated validator. */
  syncErrors = new Map<FieldNode, FieldError>();
  /** The node that each running upload belongs to. */
  readonly uploads = new Map<AbortController, FieldNode>();
  submission: Pick<FormState, "isSubmitting" | "isSubmitted" | "submitError"> = {
    isSubmitting: false,
    isSubmitted: false,
  };
  stepId?: string;
  #stepPlans: StepPlan[] = [];
  #cache = new Map<unknown, unknown>();
  #layout!: Pick<FormState, "fields" | "visibleFields" | "steps">;
  #state?: FormState;

  constructor(options: StoreOptions) {
    this.options = options;
    this.tree = new FieldTree(options);
    this.loadForm(options.form);
  }

  loadForm(form: Form): void {
    const { surface, maxUploadBytes } = this.options;
    this.prepared = surface.prepareForm(form as never, { maxUploadBytes }) as PreparedForm;
    this.options.form = form;
    this.#stepPlans = (this.options.planSteps ?? planSteps)(form, this.prepared.questions);
    this.#cache = new Map();
    const createdNodes = this.tree.setFields(form.fields, this.prepared.questions);
    this.evaluateAnswers(true);
    this.#revealInvalidValues(createdNodes);
  }

  /** Displays the errors of prefilled values. Consent that is not given yet is no such error. */
  #revealInvalidValues(nodes: FieldNode[]): void {
    for (const node of nodes) {
      const code = this.syncErrors.get(node)?.code;
      if (code && code !== "must-be-true" && isAnswered(readValue(node))) node.isTouched = true;
    }
  }

  evaluateAnswers(isNewForm = false): void {
    const { tree } = this;
    const previousVisible = this.evaluation?.visible;
    this.evaluation = this.prepared.evaluate(readAnswers(tree.roots), this.#cache);
    const { visible, errors } = this.evaluation;
    this.syncErrors = new Map();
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
        fields.filter((path) => visible.has(path)),
      ),
      steps: reuseIfEqual(this.#layout?.steps, selectVisibleSteps(this.#stepPlans, visible)),
    };
  }

  isVisible(node: FieldNode): boolean {
    return this.evaluation.visible.has(isEntry(node) ? node.parent!.path : node.path);
  }

  /** Returns the error that prevents a submit. */
  getBlockingError(node: FieldNode): FieldError | undefined {
    const error = this.syncErrors.get(node) ?? node.validatorRun?.error;
    return error && this.isVisible(node) ? error : undefined;
  }

  getDisplayedError(node: FieldNode): FieldError | undefined {
    if (node.externalError && this.isVisible(node)) return node.externalError;
    return node.isTouched || node.validatorRun ? this.getBlockingError(node) : undefined;
  }

  getFieldState(node: FieldNode): FieldState {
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
      readOnly: Boolean(options.readOnly) || (node.isLocked && !isFieldDisabled),
      disabled: Boolean(options.disabled) || isFieldDisabled,
      isValid: !error && !this.getBlockingError(node),
      isValidating: Boolean(node.validatorRun?.isPending),
      isUploading: this.uploads.size > 0 && [...this.uploads.values()].includes(node),
      error: error && reuseIfEqual(snapshot?.error, error),
    });
    return node.snapshot;
  }

  computeState(): FormState {
    const previous = this.#state;
    const nodes = [...this.tree.nodes.values()];
    const errors = nodes.filter((node) => this.getDisplayedError(node)).map((node) => this.getDisplayedError(node)!);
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
      submitError: undefined,
      ...this.submission,
    });
    return this.#state;
  }

  /** If the current step has become hidden, returns the index of the closest visible step before it. */
  #findStepIndex(): number {
    const { steps } = this.#layout;
    const index = steps.findIndex((step) => step.id === this.stepId);
    if (index >= 0) return index;
    const planIndex = this.#stepPlans.findIndex((plan) => plan.id === this.stepId);
    const earlierIds = new Set(this.#stepPlans.slice(0, planIndex + 1).map((plan) => plan.id));
    return Math.max(
      steps.findLastIndex((step) => earlierIds.has(step.id)),
      0,
    );
  }
}
