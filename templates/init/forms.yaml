# yaml-language-server: $schema=.formwright/spec.schema.json
name: forms
version: 1.0.0
extends: formloom

# Add field types of your own:
#
# fieldTypes:
#   rating:
#     guide: Stars from 1 to `max`.
#     properties:
#       max: {type: integer, minimum: 2, maximum: 10}
#     required: [max]
#     answer: {type: integer, minimum: 1, maximum: {from: max}}
#     examples:
#       - {id: service, type: rating, label: How was it?, max: 5}
