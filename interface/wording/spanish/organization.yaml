An erasure cannot be undone.: Una supresión no se puede deshacer.
It does not reach backups, earlier exports or whatever the agent kept. Verdicts, counts, times and proofs stay.: No alcanza a las copias de seguridad, a las exportaciones anteriores ni a lo que guardara el agente. Se conservan los veredictos, los recuentos, las horas y las pruebas criptográficas.
Of a run: De una ejecución
Its label, and every message, reply, sandbox call and observed value in it. Its cases stay.: Su etiqueta y todos sus mensajes, respuestas, llamadas al entorno aislado y valores observados. Sus casos se conservan.
Of a case: De un caso
Every version of it, and each attempt at it in any run. It no longer runs.: Todas sus versiones y cada uno de sus intentos en cualquier ejecución. Deja de ejecutarse.
Of a user: De un usuario
The account's email address and password. Their actions stay, under the account's ID.: El correo y la contraseña de la cuenta. Sus acciones se conservan, con el ID de la cuenta.
'You are erasing:': 'Vas a suprimir:'
Event {position}: Evento {position}
Erased: Suprimido
See it as it was then: Ver cómo estaba entonces
Download its proof: Descargar su prueba de inclusión
What this event changed: Qué cambió este evento
Who and when: Quién y cuándo
Person or key: Persona o clave
Action: Acción
Project: Proyecto
Resource: Recurso
Every event on the same subject: Todos los eventos sobre el mismo asunto
Recorded facts: Datos registrados
Other events of the same request: Otros eventos de la misma petición
Every event of this request: Todos los eventos de esta petición
Take the events away with you. Each download is recorded in the log.: Llévate los eventos. Cada descarga queda anotada en el registro.
Only the events that match: Solo los eventos que coinciden
The whole log: Todo el registro
Choose the events: Elegir los eventos
A filtered bundle proves that its events are in the log, but not that none is left out.: Un paquete filtrado demuestra que sus eventos están en el registro, pero no que no falte ninguno.
A bundle of the whole log also proves that nothing is missing.: Un paquete de todo el registro demuestra además que no falta nada.
Evidence bundle: Paquete de evidencias
The events with their proofs. It verifies on any machine, with no server.: Los eventos con sus pruebas criptográficas. Se verifica en cualquier equipo, sin servidor.
A report to read or to file.: Un informe para leer o archivar.
A row for each event, for a spreadsheet.: Una fila por evento, para una hoja de cálculo.
A line for each event, for your own programs.: Una línea por evento, para tus propios programas.
For a security monitoring system (SIEM).: Para un sistema de supervisión de seguridad (SIEM).
Download: Descargar
Checked at {time}. Later events are not covered.: Comprobado el {time}. No abarca los eventos posteriores.
No fault found, up to position {position}.: No se ha encontrado ninguna anomalía hasta la posición {position}.
'Not verified. Faults found: {count}.': 'No verificado. Anomalías encontradas: {count}.'
Position: Posición
Fault: Anomalía
Only the first {count} are listed.: Solo se muestran las {count} primeras.
Events read: Eventos leídos
Attempt verdicts confirmed: Veredictos de intentos confirmados
Run verdicts confirmed: Veredictos de ejecuciones confirmados
Payloads under an erasure: Contenidos sujetos a una supresión
their evidence was erased: sus evidencias se suprimieron
a check read a secret that was scrubbed from the record: una comprobación leyó un secreto que se retiró del registro
another version of the checker judged them: los juzgó otra versión del comprobador
their evidence is damaged: sus evidencias están dañadas
'verdicts not checked, as {cause}: {count}.': 'veredictos sin comprobar, porque {cause}: {count}.'
Stored results: Resultados guardados
They equal what the log gives.: Coinciden con lo que se deriva del registro.
They differ from what the log gives.: Difieren de lo que se deriva del registro.
Not compared, since the log itself is damaged.: No se han comparado, porque el propio registro está dañado.
Checkpoint: Punto de control
Its signature does not hold.: Su firma no es válida.
Verifier key: Clave de verificación
Who did what, newest first. Open an event to see what it changed.: Quién hizo qué, empezando por lo más reciente. Abre un evento para ver qué cambió.
Clear: Limpiar
No event matches these filters: Ningún evento coincide con estos filtros
Try a longer period, or clear a filter.: Prueba con un periodo más largo o quita algún filtro.
What a verification here does not show: Lo que no demuestra una verificación hecha aquí
? 'It is this server checking itself, with the log''s own key. Whoever holds the signing key could rewrite the whole log. Keep the checkpoint and the verifier key out of their reach, and later check a bundle against them on your own machine:'
: 'Es este servidor comprobándose a sí mismo, con la clave del propio registro. Quien tenga la clave de firma podría reescribirlo entero. Guarda el punto de control y la clave de verificación fuera de su alcance, y más adelante comprueba con ellos un paquete de evidencias en tu propio equipo:'
Events: Eventos
Verification: Verificación
Download evidence: Descargar evidencias
Erasure: Supresión
Master key: Clave maestra
And {count} more fields, which the API gives.: Y {count} campos más, disponibles en la API.
No field shown here changed.: No cambió ningún campo de los que se muestran aquí.
'{count} fields were set': Se definieron {count} campos
Field: Campo
Secret: Secreto
A secret is shown masked, so it can read the same though it changed.: Los secretos se enmascaran, así que pueden parecer iguales aunque hayan cambiado.
Go to a day, a time or a position: Ir a un día, una hora o una posición
Go: Ir
Kind of resource: Tipo de recurso
From day: Desde el día
To day: Hasta el día
Everything about: Todo sobre
Erasure receipt: Justificante de supresión
See it in the log: Verla en el registro
The data is erased. If you restore a backup, repeat this erasure.: Los datos se han suprimido. Si restauras una copia de seguridad, repite esta supresión.
Payloads erased: Contenidos suprimidos
Every change, newest first, with who made it and what it was before.: Cada cambio, empezando por el más reciente, con quién lo hizo y qué había antes.
See it as it is now: Ver cómo está ahora
Erase personal data: Suprimir datos personales
In the past: En el pasado
After its last change: Tras su último cambio
As it was at position {position} of the log, rebuilt from the events.: Tal como estaba en la posición {position} del registro, según los eventos.
Previous change: Cambio anterior
Next change: Cambio siguiente
Its state at that moment: Su estado en ese momento
All of it, as JSON: Completo, en JSON
Each event is sealed under a signature, so a change to any of them can be found.: Cada evento queda sellado con una firma, de modo que cualquier alteración puede detectarse.
Verify the log: Verificar el registro
Not checked yet: Aún sin comprobar
? A verification reads all {count} events, checks their hashes and the signature, derives the verdicts again, and compares the stored results with the log.
: La verificación lee los {count} eventos, comprueba sus hashes y la firma, vuelve a derivar los veredictos y compara los resultados guardados con el registro.
Allow some 16 seconds for each 100,000 events. The outcome is recorded in the log.: Cuenta con unos 16 segundos por cada 100.000 eventos. El resultado queda en el registro.
'The last check on record, at {time}, covered the first {count} events. Faults found: {faults}.': 'La última verificación registrada, del {time}, abarcó los primeros {count} eventos. Fallos encontrados: {faults}.'
That does not cover anything written or altered since.: No abarca nada de lo escrito o alterado después.
Verify now: Verificar ahora
It covers every project, so it takes someone who sees the whole organisation.: Abarca todos los proyectos, así que debe hacerla alguien que vea toda la organización.
'The log''s signed head: its name, its size and its root hash.': 'La cabecera firmada del registro: su nombre, su tamaño y su hash raíz.'
The public key that checks the log's signatures.: La clave pública con la que se comprueban las firmas del registro.
It is the last part of the address of its page.: Es la última parte de la dirección de su página.
ID of the run, case or user: ID de la ejecución, el caso o el usuario
I understand that this cannot be undone: Entiendo que no se puede deshacer
Erase for good: Suprimir para siempre
It stays in the log, so name no one in it.: Queda en el registro, así que no nombres a nadie.
… and {count} more characters: … y {count} caracteres más
Command line: Línea de comandos
The operator: El operador
All projects: Todos los proyectos
New API key: Nueva clave de API
The key {prefix} is revoked.: Has revocado la clave {prefix}.
Read only: Solo lectura
Read and write: Lectura y escritura
A key belongs to a project. Add one first.: Cada clave pertenece a un proyecto. Añade uno primero.
Scope: Alcance
Expires: Caduca
In 6 months if left blank, and in 12 at most.: En 6 meses si lo dejas en blanco, y en 12 como máximo.
Make the key: Crear la clave
What will use it, such as a CI pipeline.: Qué la va a usar, por ejemplo un pipeline de CI.
A key lets a program, a CI pipeline or an MCP client work in one project.: Una clave permite que un programa, un pipeline de CI o un cliente MCP trabaje en un proyecto.
Valid at (day, time or position): Válidas en (día, hora o posición)
API key: Clave de API
A former member: Un antiguo miembro
Valid then: Válida entonces
Revoked: Revocada
Expired: Caducada
Expires soon: Caduca pronto
Activity: Actividad
Revoke: Revocar
Revoke {prefix}? Whatever uses it stops working at once.: ¿Revocar {prefix}? Lo que la use dejará de funcionar de inmediato.
No key matches these filters: Ninguna clave coincide con estos filtros
No API keys yet: Aún no hay claves de API
An admin of the organisation makes them.: Las crea quien administra la organización.
The key is ready: La clave está lista
'Copy the key now: it is not shown again.': 'Copia la clave ahora: no se volverá a mostrar.'
Try it in a terminal: Pruébala en un terminal
Connect an MCP client: Conecta un cliente MCP
Give it this address, and the key as its bearer token.: Indícale esta dirección, y la clave como token bearer.
Back to the keys: Volver a las claves
Invite someone: Invitar a alguien
The invitation is revoked.: Has revocado la invitación.
Change role: Cambiar el rol
The member is removed, and their sessions have ended.: Has quitado al miembro y sus sesiones se han cerrado.
All projects, and those to come: Todos los proyectos, también los futuros
Only some projects: Solo algunos proyectos
Testigo sends no mail. You get a link to pass on.: Testigo no envía correos. Recibirás un enlace para compartir.
The role is saved.: Has guardado el rol.
Access: Acceso
Projects: Proyectos
Who can sign in to {name}, and what they may do.: Quién puede entrar en {name} y qué puede hacer.
Joined: Alta
You: Tú
No members yet: Aún no hay miembros
Invite the organisation's first admin.: Invita a la primera persona que administrará la organización.
Open invitations: Invitaciones pendientes
Revoke the invitation to {email}?: ¿Revocar la invitación de {email}?
The invitation is ready: La invitación está lista
'Copy the link now: it is not shown again. Whoever has it can join, so send it privately.': 'Copia el enlace ahora: no se volverá a mostrar. Quien lo tenga puede unirse, así que envíalo en privado.'
It works once, until {time}.: Sirve una sola vez, hasta el {time}.
Back to the members: Volver a los miembros
Invite someone else: Invitar a otra persona
'Does everything: members, keys, settings, erasures and every project.': 'Lo hace todo: miembros, claves, ajustes, supresiones y todos los proyectos.'
Writes and runs tests in their projects, and sees their audit log, keys and the members.: Escribe y ejecuta pruebas en sus proyectos, y ve su registro de auditoría, sus claves y los miembros.
Writes and runs tests in their projects.: Escribe y ejecuta pruebas en sus proyectos.
Reads everything, verifies the log and downloads evidence. Changes nothing.: Lo lee todo, verifica el registro y descarga evidencias. No cambia nada.
Reads the tests and results of their projects.: Lee las pruebas y los resultados de sus proyectos.
What each role may do: Qué puede hacer cada rol
Another project: Otro proyecto
What they did: Qué ha hecho
End this session?: ¿Cerrar esta sesión?
They are not signed in anywhere.: No tiene ninguna sesión abierta.
When they leave: Cuando se vaya
Remove the member: Quitar al miembro
Remove {email} from the organisation?: ¿Quitar a {email} de la organización?
Erasing also deletes their email address and password, for good.: La supresión borra además su correo y su contraseña, para siempre.
Whoever can edit a connection can then make this server call machines on its own network.: Quien pueda editar una conexión podrá hacer que este servidor llame a máquinas de su propia red.
'It is never shown. Enter it each time that you save: left blank, the provider has no key.': 'Nunca se muestra. Escríbela cada vez que guardes: si la dejas en blanco, el proveedor se queda sin clave.'
AI provider: Proveedor de IA
Add a project: Añadir un proyecto
Rename the project: Renombrar el proyecto
The settings are saved.: Has guardado los ajustes.
Allow agents at private addresses: Permitir agentes en direcciones privadas
Base URL: URL base
Of any OpenAI-compatible API.: De cualquier API compatible con OpenAI.
Model: Modelo
The project is ready, with the built-in scenarios.: El proyecto está listo, con los escenarios incluidos.
AI evaluation reports: Informes de evaluación con IA
Only an admin of the organisation can change these.: Solo puede cambiarlos quien administra la organización.
No projects yet: Aún no hay proyectos
A project holds the connections, tests and results of an agent. An admin adds the first.: Un proyecto reúne las conexiones, las pruebas y los resultados de un agente. El primero lo añade quien administra la organización.
Agents at private addresses: Agentes en direcciones privadas
Allowed: Permitido
Delete this provider and its key?: ¿Eliminar este proveedor y su clave?
Set a provider: Configurar un proveedor
Stored, and never shown: Guardada; nunca se muestra
The organisation uses this server's provider.: La organización usa el proveedor de este servidor.
None is set. Runs and checks work without one, but whatever asks a model does not.: No hay ninguno. Las ejecuciones y las comprobaciones funcionan sin él, pero no lo que consulta a un modelo.
Rename: Renombrar
Usage this month: Uso de este mes
No limit: Sin límite
'Limit: {limit}': 'Límite: {limit}'
Limit reached: Límite alcanzado
Included: Incluido
Not included: No incluido
Every evaluator: Todos los evaluadores
Whoever runs this service sets the subscription.: La suscripción la fija quien administra este servicio.
Drafts: Borradores
Model call: Llamada al modelo
Report: Informe
Report link: Enlace a un informe
Evaluator: Evaluador
Summary: Resumen
Attempt: Intento
Audit export: Exportación de auditoría
Case import: Importación de casos
Connection: Conexión
Sign-in attempt: Intento de acceso
OAuth grant: Autorización OAuth
Invitation: Invitación
Log: Registro
Membership: Pertenencia
OAuth client: Cliente OAuth
Sandbox: Entorno aislado
Scenario: Escenario
Schedule: Programación
Session: Sesión
Suite: Suite
User: Usuario
made: realización
proposed: propuesta
accepted: aceptación
performed: realización
rotated: rotación
refused: rechazo
exported: exportación
completed: finalización
created: creación
updated: modificación
deleted: eliminación
restored: restauración
tested: prueba
registered: alta
queued: puesta en cola
started: inicio
failed: fallo
given: asignación
written: redacción
rewritten: nueva redacción
issued: emisión
downloaded: descarga
interrupted: interrupción
restarted: reinicio
turn recorded: turno registrado
probe read: lectura de sonda
screenshot taken: captura de pantalla
finished: fin
overturned: veredicto corregido
annotated: anotación
password changed: cambio de contraseña
erased: supresión
granted: concesión
role changed: cambio de rol
ended: fin
revoked: revocación
opened: apertura
tokens issued: emisión de tokens
subscription changed: cambio de suscripción
ai provider changed: cambio de proveedor de IA
suite linked: suite vinculada
suite unlinked: suite desvinculada
execution begun: inicio de ejecución
execution ended: fin de ejecución
renamed: cambio de nombre
default build chosen: elección de la versión predeterminada
resumed: reanudación
canceled: cancelación
gated: decisión de CI
called: llamada
call missed: llamada perdida
closed: cierre
revised: revisión
archived: archivado
paused: pausa
triggered: lanzamiento manual
slot fired: lanzamiento programado
slot refused: lanzamiento rechazado
slots missed: lanzamientos perdidos
cases added: casos añadidos
case removed: caso retirado
