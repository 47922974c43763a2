# A host's spec with what the built-in ones lack: patterns, long bounds, and recursion through two shapes.
name: host
version: 1.0.0
extends: formloom
fieldTypes:
  rating:
    guide: Stars from 1 to `max`.
    properties:
      max: {type: integer, minimum: 2, maximum: 10}
      icon: {anyOf: [{type: string}, {type: integer}]}
      size: {anyOf: [{type: string}, {type: number}]}
      half: {anyOf: [{type: string}, {type: boolean}]}
      weight: {type: number, minimum: 0.5}
      colour: {type: string, pattern: "^[0-9a-f]{6}$"}
      code: {type: string, pattern: '^\d+$'}
      legend: {type: string, maxLength: 5000}
      captions: {type: array, items: {type: string}, minItems: 2, maxItems: 500}
    required: [max]
    answer: {type: integer, minimum: 1, maximum: {from: max}}
    examples:
      - {id: service, type: rating, label: How was it?, max: 5}
  tree:
    guide: A leaf of `root`.
    properties:
      root: {ref: Node}
    required: [root]
    answer: {type: string}
    examples:
      - {id: place, type: tree, label: Where?, root: {name: World}}
shapes:
  Node:
    properties:
      name: {type: string}
      edges: {type: array, items: {ref: Edge}, minItems: 1}
    required: [name]
  Edge:
    properties:
      to: {ref: Node}
    required: [to]
