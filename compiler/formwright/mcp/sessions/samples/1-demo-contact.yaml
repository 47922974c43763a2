id: demo-contact
name: Demo Contact Form
schema:
  title: Contact details
  description: Who someone is and how to reach them.
  type: object
  required: [fullName, email]
  properties:
    fullName: {type: string, title: Full name, minLength: 1}
    age: {type: integer, title: Age, minimum: 0}
    email: {type: string, title: Email address, format: email}
    bio: {type: string, title: Short biography}
llmValidators:
  bio:
    prompt: The text says what this person does, in words fit for a public profile.
