// Shapes the global object before it is frozen. It is given the names to keep, and the host's random and log.
(function (keep, random, log) {
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!keep.includes(name)) delete globalThis[name]
  }
  Math.random = random
  globalThis.console = { log, info: log, debug: log, warn: log, error: log }

  // Assigning to a name that a frozen prototype has would throw, as in counts.constructor = 1 or this.name = "…".
  const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames } = Object
  const values = []
  for (const { prototype } of [Object, Error, TypeError, RangeError]) {
    for (const name of getOwnPropertyNames(prototype)) {
      const { value, writable } = getOwnPropertyDescriptor(prototype, name)
      if (!writable) continue
      values.push(value)
      defineProperty(prototype, name, {
        get: () => value,
        set(own) {
          defineProperty(this, name, { value: own, writable: true, enumerable: true, configurable: true })
        },
      })
    }
  }
  // Only the getters now hold these, so they are handed over to be frozen.
  return values
})
