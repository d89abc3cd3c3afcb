package scripttest

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/adrg/xdg"

	"github.com/atelier/atelier/assets"
	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/scriptfile"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/qa/drill"
	"github.com/atelier/atelier/qa/workertest"
	"github.com/atelier/atelier/scripting"
	"github.com/atelier/atelier/scripting/api"
)

func TestMain(m *testing.M) {
	workertest.RunIfWorker()
	home, err := os.MkdirTemp("", "atelier-script-test-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	xdg.StateHome = home
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func shipped() (files []atomicfile.File) {
	for _, script := range slices.Concat(assets.Behaviours(), assets.ScriptTemplates(), assets.Generators(), assets.Textures(), []assets.Script{assets.BehaviourLibrary, assets.GeneratorLibrary}) {
		files = append(files, atomicfile.File{Name: script.Path(), Data: script.Text()})
	}
	return files
}

// listing matches a block of code below its file's name.
var listing = regexp.MustCompile("(?s)\n`([^`\n]+)`:\n\n```\\w+\n(.*?)```")

func tutorial(t *testing.T) (files []atomicfile.File) {
	page, err := os.ReadFile("../../docs/scripting-tutorial.md")
	must(t, err)
	for _, match := range listing.FindAllSubmatch(page, -1) {
		files = append(files, atomicfile.File{Name: string(match[1]), Data: match[2]})
	}
	return files
}

func written(t *testing.T, files []atomicfile.File) (folder string) {
	folder = t.TempDir()
	must(t, atomicfile.WriteAll(folder, files))
	return folder
}

func pass(t *testing.T, folder, name string) {
	t.Run(name, func(t *testing.T) {
		plan, problems := drill.Load(filepath.Join(folder, name+drillfile.Extension))
		must(t, problems.Err())
		result, err := drill.Run(t.Context(), plan, drill.Options{NoGraphics: true})
		if must(t, err); !result.Passed {
			t.Errorf("%v\n%+v", result.Failures, result.Final)
		}
	})
}

func TestEachBehaviourPassesItsDrill(t *testing.T) {
	folder := written(t, shipped())
	must(t, os.CopyFS(folder, os.DirFS("testdata")))
	for _, behaviour := range assets.Behaviours() {
		pass(t, folder, behaviour.Name)
	}
	pass(t, folder, "templates")
}

func TestTheTutorialsGameIsWonAndLost(t *testing.T) {
	folder := written(t, tutorial(t))
	pass(t, folder, "win")
	pass(t, folder, "lose")
}

func TestScriptsHaveNoWarnings(t *testing.T) {
	files := append(shipped(), tutorial(t)...)
	folder := loader.Dir(written(t, files))
	for _, file := range files {
		if scriptfile.Is(file.Name) {
			for _, problem := range scripting.Compile(scriptfile.Read(folder, file.Name, nil)).Problems {
				t.Error(problem)
			}
		}
	}
}

func TestScriptsFitTheDeclarations(t *testing.T) {
	tsc := os.Getenv("ATELIER_TSC")
	if tsc == "" {
		t.Skip("make check-scripts runs this, with the TypeScript compiler")
	}
	files := slices.Concat(shipped(), tutorial(t), []atomicfile.File{
		{Name: "scripts/" + api.DeclarationsFile, Data: []byte(api.Declarations())},
		{Name: "scripts/" + api.ConfigFile, Data: []byte(api.Config)},
		// This is itself an error unless the declarations refuse the call.
		{Name: "scripts/wrong.ts", Data: []byte("import type { Api } from \"atelier\"\n// @ts-expect-error\nexport const update = (api: Api) => api.setPosition(\"up\")\n")},
	})
	if output, err := exec.Command(tsc, "--project", filepath.Join(written(t, files), "scripts")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}
