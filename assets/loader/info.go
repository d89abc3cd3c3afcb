package loader

// Info is a model's measures as it is drawn at rest.
type Info struct {
	Triangles  int `json:"triangles"`
	Materials  int `json:"materials"`
	Skins      int `json:"skins"`
	MaxJoints  int `json:"maxJoints"`
	Animations int `json:"animations"`
	Bounds     struct {
		Min [3]float64 `json:"min"`
		Max [3]float64 `json:"max"`
	} `json:"bounds"`
	Parts    []string `json:"parts"`
	Clips    []string `json:"clips"`
	Variants []string `json:"variants,omitempty"`
	Cameras  []string `json:"cameras,omitempty"`
	Lights   int      `json:"lights,omitzero"`
}

// Info measures the model.
func (c *Candidate) Info() Info {
	info := Info{Materials: c.Materials, Skins: c.Skins, MaxJoints: c.MaxJoints, Animations: len(c.Model.Clips)}
	box := c.Model.Bounds()
	info.Bounds.Min, info.Bounds.Max = box.Min, box.Max
	for _, part := range c.Model.Parts {
		info.Triangles += len(part.Mesh.Indices) / 3
		info.Parts = append(info.Parts, part.Name)
	}
	for _, clip := range c.Model.Clips {
		info.Clips = append(info.Clips, clip.Name)
	}
	for _, camera := range c.Model.Cameras {
		info.Cameras = append(info.Cameras, camera.Name)
	}
	info.Variants, info.Lights = c.Model.Variants, len(c.Model.Lights)
	return info
}
