/area
	var/has_air = TRUE

/area/space
	has_air = FALSE

/area/station
	name = STATION_NAME

	cargo
		office/name = "Cargo Office"
		warehouse/name = "Warehouse"
	hallway/name = "Hallway"
	hydroponics/name = "Garden"
	medical/quarantine/name = "Quarantine"

/area/ruin/crypt
	name = "Crypt"

/area/template_noop
