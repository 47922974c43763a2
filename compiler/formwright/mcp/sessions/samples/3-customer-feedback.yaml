id: customer-feedback
name: Customer Feedback Survey
schema:
  title: Customer feedback
  description: How the product is doing, in a customer's words.
  type: object
  required: [satisfactionLevel]
  properties:
    satisfactionLevel:
      type: integer
      title: Satisfaction
      description: 1 is very unhappy and 5 is very happy.
      minimum: 1
      maximum: 5
    likedFeatures: {type: array, title: Features you like, items: {type: string}}
    improvements: {type: string, title: What we should improve}
    contactConsent: {type: boolean, title: May we contact you about this?}
