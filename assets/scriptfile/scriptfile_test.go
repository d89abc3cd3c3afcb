package scriptfile

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestASourceHoldsEveryImportAndWatchesMissingOnes(t *testing.T) {
	folder := fstest.MapFS{
		"a.ts":            {Data: []byte(`import type { T } from "./types"; import { unused } from "./lib"; import "./later.ts"`)},
		"types.ts":        {Data: []byte(`export type T = number`)},
		"lib/index.ts":    {Data: []byte(`export * from "../a"; export const unused = 1`)},
		"not-imported.ts": {},
	}
	source := Read(folder, "a.ts", nil)
	if want := []string{"a.ts", "lib/index.ts", "types.ts"}; !slices.Equal(source.Names(), want) {
		t.Errorf("read %v, want %v", source.Names(), want)
	}
	if !slices.Contains(source.Dependencies(), "later.ts") {
		t.Errorf("the missing import is not among %v", source.Dependencies())
	}
	drafted := Read(folder, "a.ts", map[string]string{"later.ts": ""})
	if bundle, problems := drafted.Bundle("export {}"); bundle == nil || drafted.Hash() == source.Hash() {
		t.Errorf("a draft was not used: %v", problems)
	}
}
