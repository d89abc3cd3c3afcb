package viewportpanel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/atelier/atelier/content/projection"
	"github.com/atelier/atelier/editor/internal/layouts"
	"github.com/atelier/atelier/editor/internal/session"
	"github.com/atelier/atelier/engine/play"
	"github.com/atelier/atelier/internal/widgets"
	"github.com/atelier/atelier/internal/widgets/theme"
	"github.com/atelier/atelier/viewport"
	"github.com/atelier/atelier/world"
	"github.com/atelier/atelier/world/edit"
)

const (
	toolMenu   = session.EditMenu + "/Tool"
	cameraMenu = session.ViewMenu + "/Camera"
)

// registerTool adds the command that takes up whichever of some tools was used last, and is ticked for any of them.
func (vp *panel) registerTool(id, title, keys string, tools ...viewport.Tool) {
	active := func() bool { return slices.Contains(tools, vp.view.Settings().Tool) }
	last := tools[0]
	vp.followers = append(vp.followers, func(s viewport.Settings) {
		if active() {
			last = s.Tool
		}
	})
	vp.Register(session.Command{
		ID: "tool." + id, Title: title, Menu: toolMenu, Group: "tools", Keys: keys, Icon: theme.Icon(id), Checked: active,
		Enabled: func() bool { return vp.editing() || vp.paused() && tools[0] <= viewport.Scale },
		Run:     func() { vp.set(func(s *viewport.Settings) { s.Tool = last }) },
	})
}

func (vp *panel) registerSwitch(c session.Command, field func(*viewport.Settings) *bool) {
	c.Enabled = func() bool { return vp.editing() || vp.paused() && c.Menu == toolMenu }
	c.Checked = func() bool { return *field(new(vp.view.Settings())) }
	c.Run = func() { vp.set(func(s *viewport.Settings) { *field(s) = !*field(s) }) }
	vp.Register(c)
}

func (vp *panel) registerTools() {
	vp.registerTool("select", "Select tool", "Q", viewport.Select)
	vp.registerTool("move", "Move tool", "W", viewport.Move)
	vp.registerTool("rotate", "Rotate tool", "E", viewport.Rotate)
	vp.registerTool("scale", "Scale tool", "R", viewport.Scale)
	vp.registerTool("terrain", "Terrain brush", "H", terrainTools...)
	vp.registerTool("foliage", "Foliage brush", "B", foliageTools...)
	vp.registerTool("scatter", "Scatter brush", "N", scatterTools...)
	vp.registerBlocking()
	vp.Register(session.Command{
		ID: layouts.BrushCommand, Title: "Paint the selected scatter", Icon: theme.Icon("scatter"), Enabled: func() bool { return vp.editing() && vp.selectedScatter() != "" },
		Run: func() { vp.set(func(s *viewport.Settings) { s.Tool = viewport.PaintScatter }) },
	})
	vp.registerSwitch(session.Command{ID: "tool.local", Title: "Use the object's own axes", Menu: toolMenu, Group: "options", Keys: "L", Icon: theme.Icon("local")},
		func(s *viewport.Settings) *bool { return &s.Local })
	vp.registerSwitch(session.Command{ID: "tool.snap", Title: "Snap to steps", Menu: toolMenu, Group: "options", Keys: "X", Icon: theme.Icon("snap")},
		func(s *viewport.Settings) *bool { return &s.Snap })
	vp.registerSwitch(session.Command{ID: "tool.snapVertices", Title: "Snap to vertices", Menu: toolMenu, Group: "options", Keys: "V", Icon: theme.Icon("snap")},
		func(s *viewport.Settings) *bool { return &s.SnapVertices })
	vp.registerSwitch(session.Command{ID: "tool.snapFaces", Title: "Snap to faces", Menu: toolMenu, Group: "options", Keys: "Shift+V", Icon: theme.Icon("snap")},
		func(s *viewport.Settings) *bool { return &s.SnapFaces })
}

func (vp *panel) registerView() {
	camera := func(id, title, group, keys, icon string, run func()) {
		vp.Register(session.Command{ID: "view." + id, Title: title, Menu: cameraMenu, Group: group, Keys: keys, Icon: theme.Icon(icon), Enabled: vp.editing, Run: run})
	}
	camera("focus", "Focus on the selection", "frame", "F", "focus", vp.view.FrameSelection)
	camera("all", "Frame the whole place", "frame", "Home", "home", vp.view.FrameAll)
	for _, view := range []struct {
		side       viewport.Side
		name, keys string
	}{
		{viewport.Front, "Front", "1"}, {viewport.Back, "Back", "Shift+1"}, {viewport.Right, "Right", "3"},
		{viewport.Left, "Left", "Shift+3"}, {viewport.Top, "Top", "7"}, {viewport.Bottom, "Bottom", "Shift+7"},
	} {
		camera("from"+view.name, view.name+" view", "sides", view.keys, "blank", func() { vp.view.LookFrom(view.side) })
	}
	camera("modelCamera", "Next camera of a model", "sides", "0", "blank", vp.nextModelCamera)
	vp.Register(session.Command{
		ID: "view.orthographic", Title: "Orthographic", Menu: cameraMenu, Group: "lens", Keys: "5", Enabled: vp.editing,
		Checked: func() bool { return vp.view.Camera().Orthographic },
		Run: func() {
			flipped := vp.view.Camera()
			flipped.Orthographic = !flipped.Orthographic
			vp.view.SetCamera(flipped)
		},
	})
	show := func(id, title, keys, icon string, field func(*viewport.Settings) *bool) {
		vp.registerSwitch(session.Command{ID: "view." + id, Title: title, Menu: session.ViewMenu, Group: "guides", Keys: keys, Icon: theme.Icon(icon)}, field)
	}
	show("grid", "Grid", "G", "grid", func(s *viewport.Settings) *bool { return &s.Grid })
	show("guides", "Icons and links", "I", "light", func(s *viewport.Settings) *bool { return &s.Guides })
	show("colliders", "Colliders", "C", "collider", func(s *viewport.Settings) *bool { return &s.Colliders })
	show("navigation", "Navigation", "Shift+N", "npc", func(s *viewport.Settings) *bool { return &s.Navigation })
}

// nextModelCamera cuts to the camera after the one that the view is at, or else to the first.
func (vp *panel) nextModelCamera() {
	cameras := projection.ModelCameras(vp.Place(), vp.State().Library, 0)
	if len(cameras) == 0 {
		vp.Notify("No model in this place has a camera")
		return
	}
	eye := mgl64.Vec3(vp.view.Camera().Eye)
	at := slices.IndexFunc(cameras, func(c projection.ModelCamera) bool { return eye.Sub(mgl64.Vec3(c.Eye)).Len() < 0.01 })
	next := cameras[(at+1)%len(cameras)]
	vp.view.SetCamera(next.Camera)
	vp.Notify("Camera " + next.Name)
}

func (vp *panel) registerPlacing() {
	vp.Register(session.Command{
		ID: "object.drop", Title: "Drop to floor", Menu: session.ObjectMenu, Group: "place", Keys: "End", Icon: theme.Icon("drop"),
		Enabled: func() bool { return vp.editing() && vp.HasSelection() },
		Run: func() {
			if err := vp.view.DropToFloor(); err != nil {
				vp.Refuse("Cannot drop to the floor", err)
			}
		},
	}, session.Command{
		ID: "play.here", Title: "Play from here", Menu: session.PlayMenu, Keys: "Shift+F5", Icon: theme.Icon("play"), Enabled: vp.editing,
		Run: func() {
			if err := vp.Play.Start(play.Options{Place: vp.State().Place, Spawn: new(vp.here())}); err != nil {
				vp.Fail("Cannot play", err)
			}
		},
	}, session.Command{
		ID: "play.spawnHere", Title: "Put the spawn here", Menu: session.PlayMenu, Icon: theme.Icon("spawn"), Enabled: vp.editing,
		Run: func() {
			spawn := vp.here()
			vp.Apply(edit.New("Move the spawn", edit.UpdatePlace(vp.State().Place, func(p *world.Place) { p.Spawn = spawn })))
		},
	})
}

func (vp *panel) mountToolbar() {
	camera := widgets.NewToolButton(theme.Icon("camera"), "Camera", nil)
	camera.OnTapped = func() { widgets.DropMenu(camera, vp.MenuItems(cameraMenu)...) }
	vp.OnChange(func(session.Change) { camera.SetEnabled(vp.editing()) })
	vp.AddTools(vp.Button("tool.select"), vp.Button("tool.move"), vp.Button("tool.rotate"), vp.Button("tool.scale"), vp.Button("tool.faces"))
	vp.AddTools(vp.Button("tool.draw"), vp.Button("tool.cut"), vp.Button("tool.terrain"), vp.Button("tool.foliage"), vp.Button("tool.scatter"))
	vp.AddTools(vp.Button("tool.local"), vp.Button("tool.snap"), vp.stepChoice())
	vp.AddTools(vp.Button("view.grid"), vp.Button("view.guides"), vp.Button("view.colliders"), camera)
}

func (vp *panel) describeGestures() {
	gesture := func(input, does string) session.Gesture { return session.Gesture{Input: input, Does: does} }
	vp.DescribeGestures("Viewport",
		gesture("Right or middle drag", "Orbit"),
		gesture("Shift+right or middle drag", "Pan"),
		gesture("Wheel", "Zoom towards the pointer"),
		gesture("Right button+"+viewport.KeyCaps("W A S D Q E"), "Fly"),
		gesture("Click, Shift+click", "Select, add to the selection"),
		gesture("Click again", "Select the part of a group or an instance"),
		gesture("Drag", "Select with a box"),
		gesture("Ctrl while dragging", "Snap, or do not"),
		gesture("Shift while dragging", "Do not snap to vertices and faces"),
		gesture("Escape while dragging", "Cancel"),
		gesture("Arrows, Page Up, Page Down", "Move by one step"),
	)
	vp.DescribeGestures("In play",
		gesture("Play menu, Controls", "See and change the keys"), gesture("Click, Escape", "Look with the mouse, free the pointer"),
		gesture("Drag, wheel", "Look around, zoom"),
	)
}
