id: event-registration
name: Event Registration
schema:
  title: Event registration
  description: A place at the event and its workshops.
  type: object
  required: [attendeeName, email, workshopInterests]
  properties:
    attendeeName: {type: string, title: Name, minLength: 1}
    company: {type: string, title: Company}
    email: {type: string, title: Email address, format: email}
    dietaryRestrictions:
      type: string
      title: Diet
      enum: [none, vegetarian, vegan, gluten-free, kosher, halal]
    workshopInterests:
      type: array
      title: Workshops
      minItems: 1
      items: {type: string, enum: [AI/ML, Web Dev, Cloud Ops, Security]}
