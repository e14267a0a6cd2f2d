// Skyrat's automapper, which lays a template on depot/depot.dmm.
/datum/controller/subsystem/automapper
	var/config_file = "strings/automapper.toml"
