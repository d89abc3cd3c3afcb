package quickjs

import (
	"slices"

	lib "modernc.org/libquickjs"
)

// Lock freezes the built-ins, the given values, and all that can be reached from them.
func (c *Context) Lock(roots ...Value) {
	roots = append(roots, c.context().Fglobal_obj)
	// Some prototypes, such as those of iterators, are reached only through an instance.
	for class := range uint32(lib.EJS_CLASS_INIT_COUNT) {
		roots = append(roots, lib.XJS_GetClassProto(c.tls, c.ctx, class))
	}
	f := freezer{context: c, seen: map[uintptr]bool{}, trusted: true}
	for _, root := range roots {
		f.freezeAll(root)
	}
	c.builtins = f.seen
}

// FreezeModule freezes all that a module's variables hold. Inventory is a function of the module that returns
// them as an array, and so closes over each. If one holds what freezing cannot make constant, FreezeModule
// returns its index and what that is.
func (c *Context) FreezeModule(inventory Value) (variable int, mutable string) {
	_, cells := captures(object(inventory))
	f := freezer{context: c, seen: map[uintptr]bool{}, moduleCells: map[uintptr]bool{}}
	for _, cell := range cells {
		f.moduleCells[cell] = true
	}
	values := c.Call(inventory)
	if Threw(values) {
		return 0, "a value that is not ready"
	}
	defer c.Free(values)
	for i, value := range slices.Clone(elements(object(values))) {
		if mutable := f.freezeAll(value); mutable != "" {
			return i, mutable
		}
	}
	return 0, ""
}

type freezer struct {
	context *Context
	seen    map[uintptr]bool
	pending []uintptr
	// trusted is set for the built-ins, which are of many classes and keep no state.
	trusted bool
	// moduleCells holds the module's variables, which the checker has seen that no function assigns to.
	moduleCells map[uintptr]bool
}

func (f *freezer) reach(at uintptr) {
	if at != 0 && !f.seen[at] && !f.context.builtins[at] {
		f.seen[at], f.pending = true, append(f.pending, at)
	}
}

func (f *freezer) reachValue(v Value) {
	if IsObject(v) {
		f.reach(address(v))
	}
}

func (f *freezer) freezeAll(root Value) (mutable string) {
	c := f.context
	for f.reachValue(root); len(f.pending) > 0; {
		v := Value{Fu: lib.TJSValueUnion{Fuint641: uint64(f.pending[len(f.pending)-1])}, Ftag: lib.EJS_TAG_OBJECT}
		f.pending = f.pending[:len(f.pending)-1]
		if mutable := f.inspect(object(v)); mutable != "" && !f.trusted {
			return mutable
		}
		// Freezing also makes the properties that the engine had put off making.
		frozen := c.Call(c.freeze, v)
		if Threw(frozen) {
			return "a value that cannot be frozen"
		}
		c.Free(frozen)
		f.reach(shape(object(v)).Fproto)
		keys, slots := properties(object(v))
		for i, key := range keys {
			switch kind := flags(key) & lib.MJS_PROP_TMASK; {
			case key.Fatom == 0:
			case kind == lib.MJS_PROP_GETSET:
				f.reach(address(slots[i]))
				f.reach(uintptr(slots[i].Ftag))
			case kind == lib.MJS_PROP_VARREF:
				f.reachValue(cellValue(address(slots[i])))
			case kind == 0:
				f.reachValue(slots[i])
			}
		}
	}
	return ""
}

// inspect says what an object is, if it has state beyond its properties.
func (f *freezer) inspect(o *lib.TJSObject) (mutable string) {
	switch o.Fclass_id {
	case lib.EJS_CLASS_OBJECT, lib.EJS_CLASS_ARRAY, lib.EJS_CLASS_ERROR, lib.EJS_CLASS_REGEXP:
		return ""
	case lib.EJS_CLASS_BYTECODE_FUNCTION, lib.EJS_CLASS_GENERATOR_FUNCTION:
		f.reach(homeObject(o))
		variables, cells := captures(o)
		for i, variable := range variables {
			switch {
			case f.moduleCells[cells[i]] || variable.F__ccgo0&closureKindMask >= lib.EJS_CLOSURE_GLOBAL_REF:
			case variable.F__ccgo0&closureConstBit == 0:
				return "a closure over the variable " + f.context.keyName(variable.Fvar_name)
			default:
				f.reachValue(cellValue(cells[i]))
			}
		}
		return ""
	default:
		return kindOf(o)
	}
}
