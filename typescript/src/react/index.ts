export type {
  Answers,
  AsyncValidator,
  FieldState,
  FileValue,
  FormState,
  FormStore,
  Problem,
  Step,
  StoredFile,
  UploadHandler,
} from "../store/index.js";
export type { ControlComponents, ControlProps } from "./control-portals.js";
export { FormView, type FormViewProps } from "./form-view.js";
export { type FieldHandle, useField } from "./use-field.js";
export { type FormHandle, type FormOptions, type SectionState, useForm } from "./use-form.js";
export { type FormStreamOptions, type FormStreamState, useFormStream } from "./use-form-stream.js";
export { useWizard, type WizardHandle } from "./use-wizard.js";
