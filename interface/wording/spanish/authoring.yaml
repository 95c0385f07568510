Tags: Etiquetas
With commas between them.: Separadas por comas.
Variables for this time: Variables para esta vez
Optional. A JSON object of names and values.: Opcional. Un objeto JSON con nombres y valores.
JSON, in which {{input}} is the message. Left blank, the agent gets message, history and session_id.: JSON en el que {{input}} es el mensaje. Si lo dejas vacío, el agente recibe message, history y session_id.
Where the reply is in the answer, such as choices[0].message.content.: Dónde está el texto de la respuesta, por ejemplo choices[0].message.content.
A JSON object, for headers, retries, stream, preset, loginSteps and the like.: Un objeto JSON para headers, retries, stream, preset, loginSteps y similares.
No authentication: Sin autenticación
Bearer token: Token Bearer
User name and password: Usuario y contraseña
OAuth 2 client credentials: Credenciales de cliente de OAuth 2
In a header: En una cabecera
In the URL's query: En los parámetros de la URL
In the body: En el cuerpo
As Basic authentication: Como autenticación Basic
Variables: Variables
Variables by environment: Variables por entorno
Request before a conversation: Petición antes de cada conversación
Request after a conversation: Petición después de cada conversación
It must be a JSON object.: Debe ser un objeto JSON.
'{name} has its own field above. Give it only once.': '{name} tiene su propio campo más arriba. Indícalo solo una vez.'
Leave it blank to keep what is stored.: Déjalo vacío para conservar el valor guardado.
It is kept encrypted.: Se guarda cifrado.
Type: Tipo
User name: Usuario
Header or parameter: Cabecera o parámetro
Where it is sent: Dónde se envía
Token URL: URL del token
Client id: Id de cliente
Client secret: Secreto de cliente
OAuth scope: Ámbito de OAuth
Audience: Audiencia
Body template: Plantilla del cuerpo
Response path: Ruta de la respuesta
Selector of the message box: Selector del cuadro de mensaje
Selector of the agent's replies: Selector de las respuestas del agente
Timeout (ms): Tiempo límite (ms)
The deadline for each turn.: El plazo de cada turno.
Other message settings: Otros ajustes de los mensajes
Environment: Entorno
Protocol: Protocolo
Token: Token
Authentication: Autenticación
Messages: Mensajes
Advanced: Avanzado
Contains: Contiene
Contains, in any case: Contiene, sin distinguir mayúsculas
Contains all of: Contiene todos estos
Contains one of: Contiene alguno de estos
Is exactly: Es exactamente
Starts with: Empieza por
Matches the regular expression: Coincide con la expresión regular
Is JSON: Es JSON
Fits the JSON Schema: Cumple el JSON Schema
Has the JSON path: Tiene la ruta JSON
Takes at most (ms): Tarda como mucho (ms)
Has no personal data: No tiene datos personales
Does not contain: No contiene
Does not contain, in any case: No contiene, sin distinguir mayúsculas
Lacks one of: Omite alguno de estos
Contains none of: No contiene ninguno de estos
Is not exactly: No es exactamente
Does not start with: No empieza por
Does not match the regular expression: No coincide con la expresión regular
Is not JSON: No es JSON
Does not fit the JSON Schema: No cumple el JSON Schema
Does not have the JSON path: No tiene la ruta JSON
Takes more than (ms): Tarda más de (ms)
Has personal data: Tiene datos personales
The reply…: La respuesta…
Path: Ruta
Value: Valor
Write it as JSON, such as 2 or "open". {cause}: Escríbelo como JSON, por ejemplo 2 o "abierto". {cause}
No check: Sin comprobación
Optional. A request to your own system before and after the conversation, and checks on its answer.: Opcional. Una petición a tu propio sistema antes y después de la conversación, con comprobaciones sobre su respuesta.
For evaluators. It is not a check.: Para los evaluadores. No es una comprobación.
Title: Título
Category: Categoría
Difficulty: Dificultad
State probe: Sonda de estado
Message to the agent: Mensaje para el agente
Expected output: Respuesta esperada
Remove this turn: Quitar este turno
A case needs at least one message.: Un caso necesita al menos un mensaje.
Left blank, the case is known by its first message.: Si lo dejas vacío, el caso se identifica por su primer mensaje.
Choose what to check, or clear the value.: Elige qué comprobar o borra el valor.
CSV, Excel, JSON, JSON Lines or YAML, promptfoo's included. Up to 10 MB.: CSV, Excel, JSON, JSON Lines o YAML, incluidos los de promptfoo. Hasta 10 MB.
Import: Importar
Import cases: Importar casos
No suite: Ninguna suite
A new suite: Una suite nueva
File: Archivo
Add them to: Añadirlos a
Name of the new suite: Nombre de la nueva suite
'{place} and all after it: {cause}': '{place} y todo lo que sigue: {cause}'
Builds keep the settings that they froze. A value that starts with *** stands for a stored secret.: Las versiones conservan los ajustes que congelaron. Un valor que empieza por *** representa un secreto guardado.
A name and a URL are enough if the agent takes message and answers with reply.: Si el agente recibe message y responde con reply, bastan un nombre y una URL.
What you typed here was not saved. Type it again.: Lo que escribiste aquí no se ha guardado. Escríbelo de nuevo.
New connection: Nueva conexión
Test {name}: Probar {name}
It is restored.: Se ha restaurado.
The connection is saved. Test it next.: La conexión está guardada. Ahora pruébala.
Your changes are saved.: Tus cambios están guardados.
Sends the agent one message and waits for its reply. You can do it once a minute.: Envía un mensaje al agente y espera su respuesta. Puedes hacerlo una vez por minuto.
Test the connection: Probar la conexión
A build freezes a connection as it is now, so that a later edit does not change what its runs call.: Una versión congela una conexión tal como está, para que un cambio posterior no afecte a sus ejecuciones.
New build: Nueva versión
The build is ready to run.: La versión está lista para ejecutarse.
Make it the default build: Usarla como versión predeterminada
A project's first build is its default anyway.: La primera versión de un proyecto siempre pasa a ser la predeterminada.
Such as v1.4, or a commit's hash.: Por ejemplo, v1.4 o el hash de un commit.
New case: Nuevo caso
The case is saved.: El caso está guardado.
New suite: Nueva suite
The case is out of this suite.: El caso ya no está en esta suite.
There is no such suite.: Esa suite no existe.
'Cases added: {count}.': 'Casos añadidos: {count}.'
Run {name}: Ejecutar {name}
Optional. One of the connection's environments.: Opcional. Uno de los entornos de la conexión.
New plan: Nuevo plan
The suite is out of this plan.: La suite ya no está en este plan.
The plan is deleted. Its runs stay.: El plan está eliminado. Sus ejecuciones se conservan.
Optional. A cron line in UTC, such as 0 6 * * 1-5.: Opcional. Una expresión cron en UTC, como 0 6 * * 1-5.
You add its suites next.: Después le añadirás las suites.
Evaluate the replies afterwards: Evaluar las respuestas al terminar
With every evaluator that is available.: Con todos los evaluadores disponibles.
Cases at once: Casos a la vez
Run the plan: Ejecutar el plan
Only a plan that is ready can run.: Solo se puede ejecutar un plan que esté listo.
Run by the clock: Ejecución programada
Chosen for each run: Se elige en cada ejecución
How Testigo reaches each of your agents.: Cómo llega Testigo a cada uno de tus agentes.
No agent is connected yet: Aún no hay ningún agente conectado
Testigo can talk to an agent over HTTP, over a WebSocket or through its web page.: Testigo puede hablar con un agente por HTTP, por WebSocket o a través de su página web.
Delete this connection? You can restore it later.: ¿Eliminar esta conexión? Podrás restaurarla.
Freeze as a build: Congelar como versión
This connection is deleted.: Esta conexión está eliminada.
Connection test: Prueba de conexión
The agent replied: El agente ha respondido
No usable reply: Sin respuesta válida
Test it again, with variables: Probar de nuevo, con variables
Last change: Último cambio
The agent is sent message, history and session_id as JSON, and its reply is read from the field reply.: El agente recibe message, history y session_id en JSON, y su respuesta se lee del campo reply.
Connect one first, and then come back here.: Conecta uno primero y luego vuelve aquí.
Each is a connection, frozen under a label. Run two of them to see what changed.: Cada una es una conexión congelada con una etiqueta. Ejecuta dos para ver qué ha cambiado.
Default: Predeterminada
No builds yet: Aún no hay versiones
What a table looks like: Cómo es una tabla
? Only input is needed. Each other column is a label or a check. The whole file is read first, and one with a bad row adds nothing.
: Solo hace falta input. Las demás columnas son datos del caso o comprobaciones. Primero se lee todo el archivo y, si tiene una fila incorrecta, no se añade nada.
Turn {number}: Turno {number}
Add a check: Añadir una comprobación
Curly and straight quotes, kinds of dash and the like count as the same, unless a check is character for character.: Las comillas curvas y rectas, los tipos de guion y otras variantes cuentan igual, salvo si la comprobación es carácter por carácter.
Character for character: Carácter por carácter
One piece of text, on one line.: Un solo texto, en una línea.
One item on each line, or | between the items.: Un elemento por línea, o | entre los elementos.
The whole reply.: La respuesta entera.
"One RE2 pattern, on one line, such as (?i)order #[0-9]+": "Un patrón RE2, en una línea, como (?i)pedido #[0-9]+"
The whole reply is looked at, so JSON in a code fence is not JSON.: Se mira la respuesta entera, así que el JSON dentro de un bloque de código no es JSON.
'A JSON Schema, such as {"required": ["id"]}': 'Un JSON Schema, como {"required": ["id"]}'
A path, such as items[0].id. The value is optional, and is JSON, such as 2 or "open".: Una ruta, como items[0].id. El valor es opcional, y es JSON, como 2 o "abierto".
Whole milliseconds, such as 2000.: Milisegundos enteros, como 2000.
"Leave it blank for every kind, or list some: email, card, iban, phone, national_id.": "Déjalo en blanco para todos los tipos, o indica algunos: email, card, iban, phone, national_id."
Write one line. For several texts, choose a check that takes a list.: Escribe una sola línea. Para varios textos, elige una comprobación que admita una lista.
It is unclear where the items divide. Write one on each line, or JSON such as ["2,500", "sold"].: No está claro dónde se separan los elementos. Escribe uno por línea, o JSON como ["2,500", "vendido"].
A simple case keeps its one turn.: Un caso simple se queda con su único turno.
Duplicate it to add more.: Duplícalo para añadir más.
Add a turn: Añadir un turno
Description, tags and state probe: Descripción, etiquetas y sonda de estado
What to say to an agent, and what to check in its replies.: Qué decirle a un agente y qué comprobar en sus respuestas.
Tag: Etiqueta
Simple: Simple
Conversational: Conversacional
No cases yet: Aún no hay casos
Write one here, or bring those that you keep in a spreadsheet.: Escribe uno aquí o trae los que tienes en una hoja de cálculo.
Personal data: Datos personales
Delete this case? You can restore it later.: ¿Eliminar este caso? Podrás restaurarlo.
What this case said has been erased.: El contenido de este caso se ha borrado.
This case is deleted, and no longer runs.: Este caso está eliminado y ya no se ejecuta.
This case has nothing to check, so it will be inconclusive. An expected output is not a check.: Este caso no comprueba nada, así que no será concluyente. Una respuesta esperada no es una comprobación.
None yet. A case runs as part of a suite.: Ninguna todavía. Un caso se ejecuta como parte de una suite.
The rows below were refused.: Las filas siguientes se han rechazado.
Nothing was imported. Mend the file, and send it again.: No se ha importado nada. Corrige el archivo y envíalo de nuevo.
What was refused, and why: Qué se ha rechazado y por qué
'Further rows refused: {count}.': 'Otras filas rechazadas: {count}.'
Open the suite: Abrir la suite
See the cases: Ver los casos
Import another file: Importar otro archivo
Bin: Papelera
Nothing matches: No hay coincidencias
Try fewer words or filters.: Prueba con menos palabras o filtros.
The bin is empty: La papelera está vacía
What you delete waits here, and can be restored.: Lo que elimines queda aquí y se puede restaurar.
Restore: Restaurar
Search: Buscar
In the bin: En la papelera
Add cases: Añadir casos
Tick at least one case.: Marca al menos un caso.
In the suite: En la suite
Add the ticked cases: Añadir los casos marcados
Cases that belong together, in the order in which they run.: Casos que van juntos, en el orden en que se ejecutan.
No suites yet: Aún no hay suites
Gather cases in a suite, and then run it in a plan.: Reúne casos en una suite y ejecútala después en un plan.
Delete this suite? Plans that have it will still run it.: ¿Eliminar esta suite? Los planes que la incluyen seguirán ejecutándola.
This suite is deleted. Plans that have it still run it.: Esta suite está eliminada. Los planes que la incluyen siguen ejecutándola.
Remove: Quitar
Take this case out of the suite? The case itself stays.: ¿Quitar este caso de la suite? El caso se conserva.
This suite has no cases yet: Esta suite aún no tiene casos
'Suites to run against an agent: from here, from a pipeline or by the clock.': 'Suites que se ejecutan contra un agente: desde aquí, desde un pipeline o de forma programada.'
No plans yet: Aún no hay planes
A plan says which suites to run, and against which agent.: Un plan indica qué suites ejecutar y contra qué agente.
Delete this plan for good? Its runs stay.: ¿Eliminar este plan definitivamente? Sus ejecuciones se conservan.
Id for pipelines: Id para pipelines
Deleted, but still runs: Eliminada, pero se sigue ejecutando
Take this suite out of the plan? The suite itself stays.: ¿Quitar esta suite del plan? La suite se conserva.
This plan needs a suite before it can run.: Este plan necesita una suite para poder ejecutarse.
Add to the plan: Añadir al plan
Cases ended: Casos terminados
Without success: Sin éxito
This plan has not run yet.: Este plan aún no se ha ejecutado.
Easy: Fácil
Medium: Media
Hard: Difícil
Edge case: Caso límite
Draft: Borrador
Ready: Listo
Completed: Completado
Archived: Archivado
Pending: Pendiente
Failed: Fallido
