// Lets the examples at /docs be run as they are. Swagger UI calls these hooks, which api/docs.go hands to it.
{
  const FIRST_GAME = "A first game";
  const STEPS = [["/v1/players", "post"], ["/v1/games", "post"], ["/v1/games/{id}/legal-moves", "get"], ["/v1/games/{id}/moves", "post"]];
  const INTRODUCTION = "Execute these four in order, as they are, to make a move against a bot. This page keeps the token that you get, " +
    "and sends the ids of your player and of the last game that you created in place of those in the examples.";

  /**
   * @typedef {object} Spec The little of it that is read here.
   * @property {object[]} tags
   * @property {Record<string, Record<string, {tags: string[]}>>} paths
   * @property {{parameters: Record<string, {example: string}>}} components
   */

  /** @type {Spec | undefined} */
  let spec;
  /** @type {{authActions: {authorizeWithPersistOption: (schemes: object) => void}, specSelectors: {securityDefinitions: () => Map<string, object>}} | undefined} */
  let swagger;

  /** @param {string} parameter */
  const storageKey = (parameter) => `sternhalma.docs.${parameter}`;

  const guide = {
    /**
     * Lists the steps of a first game at the top, as well as under their own tags.
     * @param {typeof swagger} system
     */
    plugin(system) {
      swagger = system;
      /** @param {(spec: Spec) => unknown} load */
      const updateJsonSpec = (load) => (/** @type {Spec} */ loaded) => {
        spec = loaded;
        spec.tags.unshift({ name: FIRST_GAME, description: INTRODUCTION });
        for (const [path, method] of STEPS) spec.paths[path][method].tags.unshift(FIRST_GAME);
        return load(spec);
      };
      return { statePlugins: { spec: { wrapActions: { updateJsonSpec } } } };
    },

    /** @param {{url: string}} request */
    request(request) {
      for (const parameter of ["GameID", "PlayerID"]) {
        const [example, own] = [spec?.components.parameters[parameter].example, localStorage.getItem(storageKey(parameter))];
        if (example && own) request.url = request.url.replace(example, own);
      }
      return request;
    },

    /** @param {{ok: boolean, url: string, body?: Partial<Session & Game>}} response */
    response(response) {
      const { token, player, id } = (response.ok && response.body) || {};
      if (token && player) {
        swagger?.authActions.authorizeWithPersistOption({ token: { name: "token", schema: swagger.specSelectors.securityDefinitions().get("token"), value: token } });
        localStorage.setItem(storageKey("PlayerID"), player.id);
      }
      // Many routes answer with a game, which may be anyone's. Of those at this path, only the one that creates it does.
      if (id && new URL(response.url, location.href).pathname === "/v1/games") localStorage.setItem(storageKey("GameID"), id);
      return response;
    },
  };
  Object.assign(window, { guide });
}
