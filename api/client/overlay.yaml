# Changes to openapi.yaml for this package alone.
overlay: 1.0.0
info: {title: The Go client, version: 1.0.0}
actions:
  - target: $.paths['/v1/players/{id}/stats'].get.parameters
    description: A route's first parameter would change the signature of a released method. WithOpponent sends it.
    remove: true
