package main

type recipeCommands struct{}
