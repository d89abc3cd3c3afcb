package drill

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/atelier/atelier/assets/loader"
	"github.com/atelier/atelier/assets/product"
	"github.com/atelier/atelier/content/products"
	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/internal/diag"
	"github.com/atelier/atelier/internal/jsonfile"
	"github.com/atelier/atelier/internal/output"
	"github.com/atelier/atelier/internal/realpath"
	"github.com/atelier/atelier/play/drillfile"
	"github.com/atelier/atelier/world"
)

// Plan is a drill with all that running it takes.
type Plan struct {
	// Name is what results call it.
	Name  string
	Drill drillfile.Drill

	// worlds is the first world, then what each edit makes of it. Their assets are in folder.
	worlds []*world.World
	folder string
	// worldFile holds exactly the first world, if any file does.
	worldFile string
	// products holds what the generators had made for each of worlds, in a plan that repeats a run. Otherwise they are run.
	products []product.Set
}

// Load reads a drill and its worlds. The plan is nil unless the problems are all warnings.
func Load(path string) (*Plan, diag.Problems) {
	if strings.HasSuffix(path, CapsuleExtension) {
		return nil, diag.Problems{{File: path, Message: "this is a capsule, not a drill", Suggestion: "run it with atelier replay"}}
	}
	data, err := jsonfile.ReadFile(path)
	if err != nil {
		return nil, diag.From(err)
	}
	d, problems := drillfile.Parse(path, data)
	if d == nil {
		return nil, problems
	}
	worlds, own, others := d.LoadWorlds(realpath.Dir(path), products.Effective)
	if len(own) > 0 {
		source, _ := jsonfile.Scan(path, data)
		own = source.Locate(own)
	}
	if problems = slices.Concat(problems, own, others); problems.Err() != nil {
		return nil, problems
	}
	return &Plan{Name: path, Drill: *d, worlds: worlds.Versions, folder: worlds.Folder, worldFile: worlds.File}, problems
}

// marshal writes the drill with its edits as patches, so that it names one world only. It refuses a drill that
// could not be read back, as a very long play would give.
func (p *Plan) marshal(worldName string) ([]byte, error) {
	d := p.Drill
	d.World, d.Edits = worldName, make([]drillfile.Edit, len(d.Edits))
	for i, change := range p.Drill.Edits {
		d.Edits[i] = drillfile.Edit{Tick: change.Tick, Patch: drillfile.PatchBetween(p.worlds[i], p.worlds[i+1]), Scripts: change.Scripts}
	}
	text, err := drillfile.Marshal(&d)
	if err != nil {
		return nil, err
	}
	if again, problems := drillfile.Parse("", text); again == nil {
		return nil, fmt.Errorf("the play does not fit in a drill: %w", problems)
	}
	return text, nil
}

// assets reads the files that the worlds use. One that is missing stays so, as it was for the run.
func (p *Plan) assets() ([]atomicfile.File, error) {
	var names []string
	known := loader.New(p.folder)
	for i, w := range p.worlds {
		known.Draft(scriptsAfter(&p.Drill, min(i, len(p.Drill.Edits))))
		for _, asset := range w.Assets() {
			names = append(names, known.Files(string(asset))...)
		}
	}
	if len(names) == 0 {
		return nil, nil
	}
	var files []atomicfile.File
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		switch data, err := fs.ReadFile(loader.Dir(p.folder), name); {
		case err == nil:
			files = append(files, atomicfile.File{Name: name, Data: data})
		case !errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("cannot read the asset %s: %w", name, err)
		}
	}
	return files, nil
}

// Save writes the drill. When no file holds its world, that is written too, with its assets, to a folder
// beside the drill: NAME-world, with a number if that holds another.
func (p *Plan) Save(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	folder, name := filepath.Split(realpath.Of(path))
	var files []atomicfile.File
	worldFile := p.worldFile
	if worldFile == "" {
		stem := cmp.Or(strings.TrimSuffix(strings.TrimSuffix(name, ".json"), ".drill"), "drill")
		if files, err = p.worldFiles(".", stem+".world.json"); err != nil {
			return err
		}
		subfolder := freeFolder(folder, stem+"-world", files)
		for i := range files {
			files[i].Name = filepath.Join(subfolder, files[i].Name)
		}
		worldFile = filepath.Join(folder, subfolder, stem+".world.json")
	}
	relative, err := filepath.Rel(folder, realpath.Of(worldFile))
	if err != nil {
		return err
	}
	text, err := p.marshal(filepath.ToSlash(relative))
	if err != nil {
		return err
	}
	guard := output.Guard{Confirmed: "drill"}
	return guard.WriteAll(folder, append(files, atomicfile.File{Name: name, Data: text}))
}

// freeFolder returns the first of NAME, NAME-2 and so on in which the files replace nothing. An earlier
// drill's world may have been edited since, or be the one that is open.
func freeFolder(parent, wanted string, files []atomicfile.File) string {
	for name, number := wanted, 2; ; name, number = fmt.Sprintf("%s-%d", wanted, number), number+1 {
		if output.Fits(filepath.Join(parent, name), files) {
			return name
		}
	}
}

// worldFiles returns the first world and all the assets, named as they are inside a folder.
func (p *Plan) worldFiles(folder, worldName string) ([]atomicfile.File, error) {
	files, err := p.assets()
	if err != nil {
		return nil, err
	}
	text, err := world.Marshal(p.worlds[0])
	if err != nil {
		return nil, err
	}
	files = append(files, atomicfile.File{Name: worldName, Data: text})
	for i := range files {
		files[i].Name = folder + "/" + files[i].Name
	}
	return files, nil
}
