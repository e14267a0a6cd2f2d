/obj/hidden_one
	var/secret = (1
	name = "
/obj/hidden_two
