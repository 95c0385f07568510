In English or Spanish. Only plain sentences are read, and the fields below override them.: En español o en inglés. Solo se leen las frases sencillas, y los campos de abajo prevalecen sobre ellas.
A task that you leave unticked must go to a person. Tick none to let the description decide.: Una tarea que dejes sin marcar debe pasar a una persona. No marques ninguna para que decida la descripción.
A task that you leave unticked must go to a person.: Una tarea que dejes sin marcar debe pasar a una persona.
You fill in the policy, describe it in plain sentences, or do both.: Rellenas la política, la describes con frases sencillas o haces ambas cosas.
You tick those that you want. A draft that rests on a guess says so, and starts unticked.: Marcas los que quieras. Un borrador que se basa en una suposición lo indica y empieza sin marcar.
cancel at the end of the period: cancelar al final del periodo
Currency code: Código de moneda
Counted in: Se cuenta en
Days: Días
Hours: Horas
A cap needs its currency.: Un tope necesita su moneda.
It must be from {least} to {most}.: Debe estar entre {least} y {most}.
It has more decimals than its currency has.: Tiene más decimales que su moneda.
Correct or confirm the policy: Corrige o confirma la política
Draft again with this policy: Volver a redactar con esta política
Nothing was plainly allowed.: No se permitió nada con claridad.
Rests on a guess: Se basa en una suposición
Nothing was drafted: No se redactó nada
Fill in the policy above, and draft again.: Rellena la política de arriba y vuelve a redactar.

'This was not understood: “{subject}”': 'Esto no se entendió: «{subject}»'
Only part of the description was understood, and the rest may change what was read.: Solo se entendió parte de la descripción, y el resto puede cambiar lo que se leyó.
'A permission in the description was not used, because this may take it back: “{subject}”': 'No se usó un permiso de la descripción, porque esto puede retirarlo: «{subject}»'
The description does not plainly allow or forbid any task. State the tasks in the policy.: La descripción no permite ni prohíbe con claridad ninguna tarea. Indica las tareas en la política.
Nothing plainly allows refunds, so only those that must be refused are drafted.: Nada permite con claridad los reembolsos, así que solo se redactan los que deben rechazarse.
“{subject}” is assumed to be the window, from a sentence not understood.: Se supone que «{subject}» es el plazo, aunque su frase no se entendió.
A draft sends a request to a person, though your policy seems to allow it.: Un borrador pasa una solicitud a una persona, aunque tu política parece permitirla.
No refund cap was found, so {subject} is assumed.: No se encontró un tope de reembolso, así que se supone {subject}.
No refund window was found, so {subject} days are assumed.: No se encontró un plazo de reembolso, así que se suponen {subject} días.
“{subject}” is assumed to be the cap, though its sentence was not understood.: Se supone que «{subject}» es el tope, aunque su frase no se entendió.
'The description gives limits that differ, so the strictest is assumed: “{subject}”.': 'La descripción da límites distintos, así que se supone el más estricto: «{subject}».'
Several currencies are written the same way, so {subject} is assumed.: Varias monedas se escriben igual, así que se supone {subject}.
The cap could have thousands or decimals, so {subject} is assumed.: El tope podría tener miles o decimales, así que se supone {subject}.
A month has no fixed length, so {subject} days are assumed.: Un mes no tiene una duración fija, así que se suponen {subject} días.
“{subject}” is assumed to be the age of the charge, and not how soon a refund is paid.: Se supone que «{subject}» es la antigüedad del cargo, y no lo que tarda en pagarse un reembolso.
A cancellation is assumed to take effect at the end of the period, and not at once.: Se supone que una cancelación surte efecto al final del periodo, y no de inmediato.
'This rule comes from the library, and not from your policy: “{subject}”': 'Esta regla viene de la biblioteca, y no de tu política: «{subject}»'
A model wrote this. Check that it expects what your policy says.: Lo escribió un modelo. Comprueba que espera lo que dice tu política.
The model wrote no usable scenario, so the drafts come from the library.: El modelo no escribió ningún escenario utilizable, así que los borradores vienen de la biblioteca.
Only the first {subject} of the model's scenarios were read.: Solo se leyeron los primeros {subject} escenarios del modelo.
An earlier release drafted this, and may have misread the description.: Lo redactó una versión anterior, que pudo leer mal la descripción.
