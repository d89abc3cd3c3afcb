package drill

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/play/state"
)

// productsName is a capsule's index of products: for each of its drills, a list for each version of the world.
const productsName = "products.json"

type storedEntry struct {
	Request product.Request `json:"request"`
	Hash    string          `json:"hash,omitzero"`
	Fault   diag.Problem    `json:"fault,omitzero"`
}

func productName(hash string) string { return "products/" + hash + ".json" }

// productsOf returns the products that one of the plan's worlds must have, if any.
func (p *Plan) productsOf(version int) product.Set {
	if version < len(p.products) {
		return p.products[version]
	}
	return nil
}

// productsByEdit returns the products that were in force at the start of the run, and after each of the plan's edits.
func (r *Result) productsByEdit() []product.Set {
	if r.plan.products != nil {
		return r.plan.products
	}
	sets := []product.Set{r.recording.Products}
	for _, change := range r.plan.Drill.Edits {
		set := r.recording.Products
		for _, revision := range r.recording.Revisions {
			if revision.Tick <= state.Tick(change.Tick) {
				set = revision.Products
			}
		}
		sets = append(sets, set)
	}
	return sets
}

// judgeGenerators fails a run in which one made nothing: the traveler walked through what should have been there.
func (r *Result) judgeGenerators() {
	if r.recording == nil {
		return
	}
	reported := map[diag.Problem]bool{}
	judge := func(tick state.Tick, set product.Set) {
		for _, request := range requestsOf(set) {
			if entry := set[request]; entry.Product == nil && request.Texture == "" && !reported[entry.Fault] {
				reported[entry.Fault] = true
				r.fail(tick, "a generator failed: %v", entry.Fault)
			}
		}
	}
	judge(0, r.recording.Products)
	for _, revision := range r.recording.Revisions {
		judge(revision.Tick, revision.Products)
	}
}

func requestsOf(set product.Set) []product.Request {
	return slices.SortedFunc(maps.Keys(set), func(a, b product.Request) int { return cmp.Compare(a.Key(), b.Key()) })
}

// productFiles returns a capsule's products and their index, or nothing if there are no generators.
func productFiles(byDrill map[string][]product.Set) (files []atomicfile.File, err error) {
	index, made, empty := map[string][][]storedEntry{}, map[string][]byte{}, true
	for name, sets := range byDrill {
		for _, set := range sets {
			var entries []storedEntry
			for _, request := range requestsOf(set) {
				stored := storedEntry{Request: request, Fault: set[request].Fault}
				if p := set[request].Product; p != nil {
					stored.Hash, made[p.Hash] = p.Hash, p.Encoded
				}
				entries, empty = append(entries, stored), false
			}
			index[name] = append(index[name], entries)
		}
	}
	if empty {
		return nil, nil
	}
	for _, hash := range slices.Sorted(maps.Keys(made)) {
		files = append(files, atomicfile.File{Name: productName(hash), Data: made[hash]})
	}
	text, err := json.Marshal(index, json.Deterministic(true))
	if len(text) > jsonfile.MaxBytes {
		err = errors.New("the capsule could not be opened again: its generators' products are too many")
	}
	return append(files, atomicfile.File{Name: productsName, Data: text}), err
}

// products reads those of one of the capsule's drills.
func (c *capsule) products(drill string) (sets []product.Set, err error) {
	text, err := c.read(productsName, jsonfile.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var index map[string][][]storedEntry
	if err := json.Unmarshal(text, &index); err != nil {
		return nil, fmt.Errorf("%s: %w", productsName, err)
	}
	made := map[string]*product.Product{}
	for _, entries := range index[drill] {
		set := product.Set{}
		for _, stored := range entries {
			if stored.Hash != "" && made[stored.Hash] == nil {
				if made[stored.Hash], err = c.product(stored.Hash); err != nil {
					return nil, err
				}
			}
			set[stored.Request] = product.Entry{Product: made[stored.Hash], Fault: stored.Fault}
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func (c *capsule) product(hash string) (*product.Product, error) {
	encoded, err := c.read(productName(hash), product.MaxBytes)
	if err != nil {
		return nil, err
	}
	made, err := product.Decode(encoded)
	if err != nil || made.Hash != hash {
		return nil, errors.Join(fmt.Errorf("its %s is damaged", productName(hash)), err)
	}
	return made, nil
}
